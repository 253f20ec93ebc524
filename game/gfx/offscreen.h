// A texture that a picture is drawn into. Starts zeroed.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned framebuffer, color, depth;
    int earlier; // the framebuffer that was bound
} Offscreen;

// Makes it on the first call, with a colour texture or with depths alone, and draws into it from
// here on. Depths compare when they are sampled. Fails where the graphics card has no room.
bool offscreen_begin(Offscreen *offscreen, int width, int height, bool has_color);
// RGBA rows of what has been drawn since, bottom row first.
void offscreen_read(int first_row, int width, int height, unsigned char *pixels);
void offscreen_end(const Offscreen *offscreen);
void offscreen_destroy(Offscreen *offscreen);
