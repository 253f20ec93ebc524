// A message to a level's maker, across the top of the window.
#pragma once

#include "gfx/canvas.h"

// What the last save came to. Starts zeroed.
typedef struct {
    Error fault;        // empty unless it is broken
    const char *advice; // under that; may be empty
    const char *news;   // shown while there is no fault; may be NULL
    double until_s;     // for either
    bool loading;
    double loading_since_s;
} Banner;

// Both say so on standard error, too.
void banner_note_reload(Banner *banner, const char *path);
void banner_note_fault(Banner *banner, const Error *fault);
// The same of a failure that no save will mend. It goes by itself.
void banner_note_failure(Banner *banner, const Error *fault);
// The text must last for as long as it is shown.
void banner_note_news(Banner *banner, const char *news, double seconds);

void banner_note_loading(Banner *banner, bool loading);

// Over all that has been flushed, with its top at `top` on a canvas `width` wide.
void banner_draw(const Banner *banner, Canvas *canvas, float width, float top);
