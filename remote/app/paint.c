#include "paint.h"

#include "layout.h"

#include <math.h>

enum { DISC_SIDE = 128 };
static const float SOFT_EDGE = 1.5f; // in the disc's pixels

void paint_open(Paint *paint, SDL_Renderer *renderer) {
    *paint = (Paint){.renderer = renderer};
    SDL_Color pixels[DISC_SIDE][DISC_SIDE];
    const float radius = DISC_SIDE / 2.f;
    for (int y = 0; y < DISC_SIDE; y++) {
        for (int x = 0; x < DISC_SIDE; x++) {
            float depth = radius - hypotf(x + 0.5f - radius, y + 0.5f - radius);
            float cover = fminf(1, fmaxf(0, depth / SOFT_EDGE));
            pixels[y][x] = (SDL_Color){0xff, 0xff, 0xff, (Uint8)(0xff * cover)};
        }
    }
    paint->disc = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                    DISC_SIDE, DISC_SIDE);
    SDL_UpdateTexture(paint->disc, NULL, pixels, sizeof pixels[0]);
    SDL_SetTextureBlendMode(paint->disc, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
}

void paint_close(Paint *paint) {
    if (paint->disc)
        SDL_DestroyTexture(paint->disc);
    *paint = (Paint){0};
}

void paint_pill(const Paint *paint, SDL_FRect place, SDL_Color colour) {
    SDL_SetTextureColorMod(paint->disc, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(paint->disc, colour.a);
    // Whole pixels, or seams would show between the two ends and the middle.
    int x = (int)lroundf(place.x), y = (int)lroundf(place.y);
    int width = (int)lroundf(place.w), height = (int)lroundf(place.h);
    int end = SDL_min(width, height) / 2, half = DISC_SIDE / 2;
    SDL_RenderCopy(paint->renderer, paint->disc, &(SDL_Rect){0, 0, half, DISC_SIDE},
                   &(SDL_Rect){x, y, end, height});
    SDL_RenderCopy(paint->renderer, paint->disc, &(SDL_Rect){half, 0, 1, DISC_SIDE},
                   &(SDL_Rect){x + end, y, width - 2 * end, height});
    SDL_RenderCopy(paint->renderer, paint->disc, &(SDL_Rect){half, 0, half, DISC_SIDE},
                   &(SDL_Rect){x + width - end, y, end, height});
}

void paint_plate(const Paint *paint, SDL_FRect place, SDL_Color colour) {
    place = (SDL_FRect){roundf(place.x), roundf(place.y), roundf(place.w), roundf(place.h)};
    paint_pill(paint, place, PAINT_INK);
    paint_pill(paint, layout_grown(place, -roundf(paint->outline)), colour);
}

void paint_everything(const Paint *paint, SDL_Color colour) {
    SDL_SetRenderDrawColor(paint->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(paint->renderer, NULL);
}
