// A picture file, put on the window as it is. Starts zeroed.
#pragma once

#include "gfx/offscreen.h"
#include "gfx/view.h"

typedef struct {
    Offscreen sheet;
    int width, height;
    bool is_read;
} Print;

// Reads the file on the first call. One that cannot be read is a warning, and draws nothing.
void print_draw(Print *print, const char *path, Viewport place);
void print_destroy(Print *print);
