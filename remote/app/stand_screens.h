// The window at a demo stand whenever it is not this remote's turn: the queue, the call, the name
// and the result. It turns presses into wishes.
#pragma once

#include "drawing_pad.h"
#include "sheet_view.h"
#include "visit.h"

// Starts zeroed.
typedef struct {
    bool shown, house;
    Sheet sheet;
    SheetView view;
    KorokoroStage stage;
    double leave_asked_s;
    double stage_s, alarm_s; // when it began, and when a call next rings
    bool naming, awaits_verdict, holds_place;
    bool drawing, awaits_drawing;
    DrawingPad drawing_pad;
    KorokoroDrawing last_drawing;
    bool is_cheering; // its drawing has just been rolled up
    char typed[128];
    char notice[256];
    enum {
        STAND_SCREENS_KEYS,
        STAND_SCREENS_GAMEPAD,
        STAND_SCREENS_FINGERS
    } device; // the last used
} StandScreens;

void stand_screens_close(StandScreens *stand_screens);

// Call it after anything from the game.
void stand_screens_follow(StandScreens *stand_screens, Visit *visit, KorokoroClient *client);
// Returns whether the event was meant for it, and so for nothing else.
bool stand_screens_handle(StandScreens *stand_screens, const SDL_Event *event, const Layout *layout,
                          Visit *visit, KorokoroClient *client);

// Each is true once: when a call or a cheer is due to ring, and when its flash has changed.
bool stand_screens_rings(StandScreens *stand_screens);
bool stand_screens_blinks(StandScreens *stand_screens);

void stand_screens_draw(StandScreens *stand_screens, const Layout *layout, const Paint *paint,
                        LabelFonts *fonts);
