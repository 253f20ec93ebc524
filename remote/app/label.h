// A line of text on a cream plate, drawn again only when the text changes.
#pragma once

#include <SDL.h>
#include <SDL_ttf.h>

// Starts zeroed.
typedef struct {
    char text[160];
    SDL_Texture *texture;
    int width, height;
} Label;

// The game's rounded font, or whatever stands in for it. NULL on a machine with no font.
TTF_Font *label_open_font(void);

// `place` is where the plate sits in the free room: (0, 0) is top left and (1, 1) bottom right.
// `height` is the text's, as a share of the window's. Empty text draws nothing.
void label_draw(Label *label, SDL_Renderer *renderer, TTF_Font *font, const char *text,
                SDL_FPoint place, float height);
void label_destroy(Label *label);
