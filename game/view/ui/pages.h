// One function for each thing that can be over the picture.
#pragma once

#include "view/ui/widgets.h"

void title_draw(Page *page);
// The dial, the clock and the goal, which the next two include.
void hud_draw_status(Page *page);
void hud_draw(Page *page);
void hud_draw_countdown(Page *page);
// Marks what the ball needs, through whatever hides it. It is part of the picture that phones get.
void pulse_draw(Page *page, mat4s view_projection, Viewport viewport);

void lesson_cards_draw(Page *page);
// Returns how much of the window's foot it takes.
float coaching_draw(Page *page);
// The miniature and gauge of what was just bumped. It is part of the picture that phones get.
void coaching_draw_badge(Page *page);
// The menu of levels and settings, and the collection book, which is part of the phones' picture.
void lobby_draw(Page *page);
void lobby_draw_collection(Page *page);
void pause_draw(Page *page);
void result_draw(Page *page);
void result_draw_confetti(Page *page);
// The largest kinds that were rolled up, in a row with their counts under them.
void result_draw_trophies(Page *page, Rect shelf);

// In place of all of those, where several play. It is made of the next three.
void party_draw(Page *page);
void party_draw_round(Page *page);
// The countdown, and the word after it.
void party_draw_start(Page *page);
void party_draw_badge(Page *page, Rect badge, int place);
void party_draw_standings(Page *page);
// On a disc of that ball's colour.
void party_draw_number(Page *page, vec2s at, float radius, int place);
