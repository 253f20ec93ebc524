// A stand's lists of names: the day's best, and who is next.
#pragma once

#include "view/ui/widgets.h"

// Its rows share the card's height.
void name_lists_draw_best(Page *page, Rect card);

// "Next", as many names as fit, and how many more, in a pill centred on `at`. Nothing while nobody
// waits.
void name_lists_draw_next(Page *page, vec2s at, float size, float widest);

// A small word and a name after it, in a pill centred on `at`.
void name_lists_draw_name(Page *page, vec2s at, TextStyle style, const char *word,
                          const char *name);
