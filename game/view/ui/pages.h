// One function for each thing that can be over the picture.
#pragma once

#include "view/ui/widgets.h"

void title_draw(Page *page);
// The dial, the clock and the goal, which the next two include.
void hud_draw_status(Page *page);
void hud_draw(Page *page);
void hud_draw_countdown(Page *page);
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

// In place of all of those, and of a stand's round and result, where several play.
void party_draw(Page *page);
// On a disc of that ball's colour.
void party_draw_number(Page *page, vec2s at, float radius, int place);

// A stand's, one for each of its phases.
void attract_draw(Page *page);
void call_draw(Page *page);
void turn_draw(Page *page);
void stand_result_draw(Page *page);
// Why its round has stopped.
void turn_draw_hold(Page *page, float top);
// Those that waiting phones have sent.
void cheers_draw(Page *page);
// What is meant for its operator. It goes over any of those.
void notices_draw(Page *page);
