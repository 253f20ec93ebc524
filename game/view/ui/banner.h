// A message to a level's maker, across the top of the window.
#pragma once

#include "gfx/canvas.h"

// What the last save came to. Starts zeroed.
typedef struct {
    Error fault; // empty unless it is broken
    bool loading;
    double loading_since_s, reloaded_until_s;
} Banner;

// Both say so on standard error, too.
void banner_note_reload(Banner *banner, const char *path);
void banner_note_fault(Banner *banner, const Error *fault);

void banner_note_loading(Banner *banner, bool loading);

// Over all that has been flushed, with its top at `top` on a canvas `width` wide.
void banner_draw(const Banner *banner, Canvas *canvas, float width, float top);
