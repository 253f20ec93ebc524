// Where things are in the window, for drawing them and for finding what a finger has hit. Sizes
// follow the shorter side, so they suit a thumb on a phone held either way.
#pragma once

#include <SDL.h>
#include <korokoro_client.h>

enum { LAYOUT_BUTTON_COUNT = KOROKORO_BUTTON_RESTART + 1 };

// In pixels. Each rectangle is drawn with round ends.
typedef struct {
    float width, height;
    float unit; // a hundredth of the shorter side
    SDL_FRect size, clock;
    SDL_FRect pad; // the stick, and the level
    SDL_FRect buttons[LAYOUT_BUTTON_COUNT];
    SDL_FRect banner, message; // the most room that each may take
} Layout;

Layout layout_of(int width, int height);

SDL_FPoint layout_centre(SDL_FRect rectangle);
SDL_FRect layout_around(SDL_FPoint centre, float width, float height);
// A negative margin shrinks it.
SDL_FRect layout_grown(SDL_FRect rectangle, float margin);
bool layout_hits(const Layout *layout, SDL_FRect control, SDL_FPoint point);
