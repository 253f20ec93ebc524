// A stand's QR codes: one for its Wi-Fi, where it has one, and one for the game. They keep to
// opposite sides, so that a camera which is aimed at one does not catch the other.
#pragma once

#include "view/ui/widgets.h"

#define QR_CARDS_MARGIN 22.0f
#define QR_CARDS_SHAPE 1.3f // a large one's height over its width

// How much larger than on a wide screen things can be.
float qr_cards_zoom(const Page *page);

bool qr_cards_have_wifi(const Page *page);

void qr_cards_draw_wifi(Page *page, vec2s top_left, float width);
void qr_cards_draw_game(Page *page, vec2s top_left, float width);

// Both, small, under the dial and the clock. They stay there from a call to its result, so that a
// scan is never cut short. Sets page->aside, and returns their foot.
float qr_cards_draw_aside(Page *page);
// Both, small, where they hide least of a party: at the screen's sides, or on its result one above
// the other on the left.
void qr_cards_draw_for_party(Page *page, bool is_result);
