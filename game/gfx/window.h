// A window with an OpenGL 3.3 context, or the same off screen.
#pragma once

#include "core/error.h"

#include <SDL.h>

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    bool headless;
    bool waits_for_display; // vertical sync is on
    bool has_stalled;       // a swap took far too long, since the focus last changed
} Window;

bool window_open(Window *window, const char *title, int width, int height, bool headless,
                 Error *error);

// Accepts a zeroed window, or one that failed to open.
void window_close(Window *window);

// Shows what has been drawn. Off screen it waits for the drawing instead, so that timings are true.
void window_present(Window *window);

void window_toggle_full_screen(const Window *window);

// How often the display that shows the window refreshes; 60 where that is not known.
int window_refresh_hz(const Window *window);

// Full screen, with no cursor and no screen saver.
void window_take_over(const Window *window);

// Saves what has been drawn in the window as a PNG file. Call it before the buffers are swapped.
bool snapshot_save(int width, int height, const char *path, Error *error);

void window_size_in_pixels(const Window *window, int *width, int *height);
