// The remote's window: the game's picture with the HUD over it, and the controls.
#pragma once

#include "base/error.h"
#include "controls.h"
#include "hud.h"
#include "wire/picture.h"

typedef WireView View;

// Starts zeroed.
typedef struct {
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Hud hud;
    Controls controls;
    bool closed;  // by the person
    bool resized; // the caller clears these two
    bool stale;
} Window;

bool window_open(Window *window, Error *error);
// Accepts a window that did not open.
void window_close(Window *window);

// Returns whether the input changed.
bool window_handle_events(Window *window, WireInput *input);

// `largest`, cut down to the window's shape.
WireView window_view(const Window *window, WireView largest);

void window_set_picture(Window *window, const Picture *picture);
void window_draw(Window *window, const WireStatus *status, const char *connection_news);
