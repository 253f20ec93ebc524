// One function for each thing that can be over the picture.
#pragma once

#include "screens/widgets.h"

void title_draw(Page *page);
void hud_draw(Page *page);
void hud_draw_countdown(Page *page);
void pause_draw(Page *page);
void result_draw(Page *page);
