// What the remote draws over the picture: size, clock, progress, the level, the thumbs' controls,
// and what to do next.
#pragma once

#include "menu.h"
#include "thumbs.h"

// Starts zeroed.
typedef struct {
    Paint paint;
    LabelFonts fonts;
    Label size, clock, message, hint, near_miss, summary, banner, advice,
        buttons[LAYOUT_BUTTON_COUNT];
    MenuView menu;
    KorokoroState state;
    bool has_status;
    KorokoroStatus status; // its texts are kept in the labels
    char headline[96];
    float idle_left_s; // until a stand ends the round, once it warns of that; otherwise zero
} Hud;

void hud_open(Hud *hud, SDL_Renderer *renderer);
void hud_close(Hud *hud);

void hud_set_status(Hud *hud, const KorokoroStatus *status);
void hud_draw(Hud *hud, const Layout *layout, const Thumbs *thumbs);
