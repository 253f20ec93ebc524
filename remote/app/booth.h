// The window at a demo stand whenever it is not this remote's turn: the queue, the call, the name
// and the result. It turns presses into wishes.
#pragma once

#include "easel.h"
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
    Easel easel;
    KorokoroDrawing last_drawing;
    bool is_cheering; // its drawing has just been rolled up
    char typed[128];
    char notice[256];
    enum { BOOTH_KEYS, BOOTH_GAMEPAD, BOOTH_FINGERS } device; // the last used
} Booth;

void booth_close(Booth *booth);

// Call it after anything from the game.
void booth_follow(Booth *booth, Visit *visit, KorokoroClient *client);
// Returns whether the event was meant for it, and so for nothing else.
bool booth_handle(Booth *booth, const SDL_Event *event, const Layout *layout, Visit *visit,
                  KorokoroClient *client);

// Each is true once: when a call or a cheer is due to ring, and when its flash has changed.
bool booth_rings(Booth *booth);
bool booth_blinks(Booth *booth);

void booth_draw(Booth *booth, const Layout *layout, const Paint *paint, LabelFonts *fonts);
