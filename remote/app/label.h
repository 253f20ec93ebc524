// A line of text on a plate, rendered again only when the text changes.
#pragma once

#include "paint.h"

#include <SDL_ttf.h>

// Starts zeroed.
typedef struct {
    char text[256];
    SDL_Texture *texture;
    int width, height;
} Label;

// The first of the player's languages that the game speaks: "ja" or "en".
const char *label_language(void);

// The game's rounded font, or whatever stands in for it. NULL on a machine with no font.
TTF_Font *label_open_font(void);

void label_set(Label *label, SDL_Renderer *renderer, TTF_Font *font, const char *text);
// The middle of `room`, no wider than the text needs.
SDL_FRect label_snug(const Label *label, SDL_FRect room);
// The text shrinks to fit the plate.
void label_draw(const Label *label, const Paint *paint, SDL_FRect plate, SDL_Color colour);
void label_destroy(Label *label);
