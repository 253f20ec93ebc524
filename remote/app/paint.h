// Smooth round shapes in the page's colours. SDL draws none, so all are cut from one disc.
#pragma once

#include <SDL.h>

static const SDL_Color PAINT_INK = {0x3b, 0x2f, 0x2a, 0xff}, PAINT_PAPER = {0xff, 0xfd, 0xf6, 0xff},
                       PAINT_SAND = {0xf7, 0xdf, 0xae, 0xff},
                       PAINT_GREEN = {0x63, 0xd8, 0x4e, 0xff},
                       PAINT_YELLOW = {0xff, 0xd2, 0x3f, 0xff},
                       PAINT_CORAL = {0xff, 0x7a, 0x66, 0xff}, PAINT_SKY = {0x8c, 0xca, 0xff, 0xff},
                       PAINT_VEIL = {0x3b, 0x2f, 0x2a, 0x90};

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *disc;
    float outline; // in pixels; the caller keeps it in step with the window's size
} Paint;

void paint_open(Paint *paint, SDL_Renderer *renderer);
void paint_close(Paint *paint);

// A rectangle with round ends: a square one is a disc.
void paint_pill(const Paint *paint, SDL_FRect place, SDL_Color colour);
// The same, inside an outline.
void paint_plate(const Paint *paint, SDL_FRect place, SDL_Color colour);
void paint_everything(const Paint *paint, SDL_Color colour);
