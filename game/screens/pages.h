// One function for each thing that can be over the picture.
#pragma once

#include "screens/widgets.h"

void title_draw(Page *page);
void hud_draw(Page *page);
void hud_draw_countdown(Page *page);
void primer_draw(Page *page);
// Returns how much of the window's foot it takes.
float coaching_draw(Page *page);
// The miniature and gauge of what was just bumped. It is part of the picture that phones get.
void coaching_draw_badge(Page *page);
void pause_draw(Page *page);
void result_draw(Page *page);
