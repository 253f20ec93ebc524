#include "screens/invitation.h"
#include "screens/pages.h"

static const char *const CONTROLS[][3] = {
    {"", "keyboard, mouse", "gamepad"},
    {"Roll", "W A S D, right button", "left stick"},
    {"Look", "Q E R F, drag", "right stick"},
    {"Dash", "Space", "A"},
    {"Turn round", "X", "B"},
    {"Ride along", "V", "Y"},
    {"Hints", "H", ""},
    {"Full screen", "F11", ""},
    {"Look inside", "F3 F4 F5 F6", ""},
};

void pause_draw(Page *page) {
    static const float COLUMNS[] = {36, 176, 416};
    vec2s invitation = INVITATION_SIZE;
    Rect card = {0, (page->size.y - invitation.y) / 2, 556, invitation.y};
    card.x = (page->size.x - card.width - 20 - invitation.x) / 2;
    widgets_card(page, card, 32);
    widgets_text(page, card.x + card.width / 2, card.y + 42, (TextStyle){48, INK, ALIGN_CENTRE, 0},
                 SAY(page, "Paused"));
    widgets_menu(page, (Rect){card.x + 108, card.y + 74, card.width - 216, 38});
    for (int row = 0; row < COUNT_OF(CONTROLS); row++) {
        for (int column = 0; column < COUNT_OF(COLUMNS); column++)
            widgets_text(page, card.x + COLUMNS[column], card.y + 318 + 24.0f * row,
                         (TextStyle){20, row && column ? INK : SOFT_INK, ALIGN_LEFT,
                                     column == 1 ? 230 : 126},
                         SAY(page, CONTROLS[row][column]));
    }
    invitation_draw(page, (vec2s){{card.x + card.width + 20, card.y}});
}
