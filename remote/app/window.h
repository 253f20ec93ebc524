// The remote's window: the game's picture with the HUD over it, and the controls.
#pragma once

#include "chime.h"
#include "controls.h"
#include "core/error.h"
#include "hud.h"
#include "rumble.h"
#include "stand_screens.h"

// The pictures to ask for.
typedef struct {
    int width, height, frames_per_s;
} RemoteScreen;

// Starts zeroed.
typedef struct {
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Layout layout;
    Hud hud;
    Controls controls;
    Rumble rumble;
    StandScreens stand_screens;
    Chime chime;
    bool closed;  // by the person
    bool resized; // the caller clears it
    bool stale;
} RemoteWindow;

bool window_open(RemoteWindow *window, Error *error);
// Accepts a window that did not open.
void window_close(RemoteWindow *window);

// Passes what the person has done to the client.
void window_handle_events(RemoteWindow *window, Visit *visit, KorokoroClient *client);

// `largest`, stood on end for an upright window, and cut down to the window's shape.
RemoteScreen window_view(const RemoteWindow *window, RemoteScreen largest);

// Takes in whatever came from the game, once the visit has, and lets a moment be felt.
void window_show(RemoteWindow *window, const KorokoroEvent *event, Visit *visit,
                 KorokoroClient *client);
// Does nothing where nothing has changed.
void window_draw(RemoteWindow *window);
