// The game's own menu in the window: its rows are tapped, clicked, or chosen by their digits.
#pragma once

#include "label.h"
#include "layout.h"

// Starts zeroed.
typedef struct {
    Label title, rows[KOROKORO_MOST_ROWS], cards[KOROKORO_MOST_CARDS], opener, speech[2];
    int card_count;
    int row_count; // 0 while it is shut
    bool is_offered, shows_picture;
} MenuView;

void menu_close(MenuView *menu);

void menu_follow(MenuView *menu, const KorokoroStatus *status, const Paint *paint,
                 LabelFonts *fonts);

// Returns whether the event was for it.
bool menu_handle(const MenuView *menu, const SDL_Event *event, const Layout *layout,
                 KorokoroClient *client);

// While it is shut, only the button that opens it.
void menu_draw(const MenuView *menu, const Layout *layout, const Paint *paint);
