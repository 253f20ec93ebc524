// A picture, put on the window as it is. Starts zeroed.
#pragma once

#include "gfx/offscreen.h"
#include "gfx/view.h"

typedef struct {
    Offscreen sheet;
    int width, height;
    bool is_loaded;
} Print;

// From RGBA rows, top row first. With NULL for those, it draws nothing.
void print_load(Print *print, const uint8_t *pixels, int width, int height);
void print_draw(Print *print, Viewport place);
void print_destroy(Print *print);
