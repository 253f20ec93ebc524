#include "server/stream/quantise.h"

#include <float.h>
#include <string.h>

// Colours that agree in their top six bits share a cell, and count as one shade.
enum { CELL_COUNT = 1 << 18, MOST_SHADES = 1 << 14, BLOCK = 64 };

// How much the eye minds an error in red, green and blue.
static const float CHANNEL_WEIGHTS[3] = {1.5f, 2, 1};

// As separate arrays, so that the compiler can vectorise the search.
struct Quantiser {
    uint16_t shade_of_cell[CELL_COUNT]; // all zeros between pictures; shade 0 is none
    int shade_count;
    uint32_t color[MOST_SHADES]; // the commonest in the cell, by majority vote
    int votes[MOST_SHADES];
    float pixels[MOST_SHADES];
    float channels[3][MOST_SHADES];
    float error[MOST_SHADES]; // squared, from the nearest colour chosen so far
    int nearest[MOST_SHADES];
    LIST(uint16_t) shades; // of each pixel
    PalettePicture result;
};

Quantiser *quantiser_create(void) {
    return memory_zeroed(1, sizeof(Quantiser));
}

void quantiser_destroy(Quantiser *quantiser) {
    if (!quantiser)
        return;
    LIST_FREE(quantiser->shades);
    LIST_FREE(quantiser->result.scanlines);
    free(quantiser);
}

static uint32_t color_at(const uint8_t *pixel) {
    return (uint32_t)pixel[0] | (uint32_t)pixel[1] << 8 | (uint32_t)pixel[2] << 16;
}

static uint32_t cell_of(uint32_t color) {
    return (color >> 2 & 0x3f) | (color >> 4 & 0xfc0) | (color >> 6 & 0x3f000);
}

// Returns zero where there is no room for another shade.
static int count_run(Quantiser *quantiser, uint32_t color, int length) {
    uint16_t *shade = &quantiser->shade_of_cell[cell_of(color)];
    if (!*shade) {
        if (quantiser->shade_count == MOST_SHADES)
            return 0;
        *shade = (uint16_t)quantiser->shade_count++;
        quantiser->color[*shade] = color;
        quantiser->votes[*shade] = 0;
        quantiser->pixels[*shade] = 0;
    }
    int *votes = &quantiser->votes[*shade];
    *votes += quantiser->color[*shade] == color ? length : -length;
    if (*votes < 0) {
        *votes = -*votes;
        quantiser->color[*shade] = color;
    }
    quantiser->pixels[*shade] += (float)length;
    return *shade;
}

static void forget_cells(Quantiser *quantiser) {
    for (int shade = 1; shade < quantiser->shade_count; shade++)
        quantiser->shade_of_cell[cell_of(quantiser->color[shade])] = 0;
}

// Fails on a picture with too many shades.
static bool count_shades(Quantiser *quantiser, const Picture *picture, uint32_t kept_bits) {
    quantiser->shade_count = 1;
    uint16_t *shades = quantiser->shades.items;
    int shade = 1;
    for (int y = 0; y < picture->height && shade; y++) {
        const uint8_t *row = picture_row(picture, y);
        for (int x = 0, length; x < picture->width && shade; x += length) {
            uint32_t color = color_at(row + 3 * x);
            for (length = 1;
                 x + length < picture->width && color_at(row + 3 * (x + length)) == color;)
                length++;
            shade = count_run(quantiser, color & kept_bits, length);
            for (int i = 0; i < length; i++)
                *shades++ = (uint16_t)shade;
        }
    }
    forget_cells(quantiser);
    return shade != 0;
}

// Returns the shade that is then worst served, or zero where all are exact.
static int add_color(Quantiser *quantiser, int chosen) {
    const int place = quantiser->result.color_count++, count = quantiser->shade_count;
    float wanted[3];
    for (int channel = 0; channel < 3; channel++) {
        quantiser->result.colors[place][channel] =
            (uint8_t)(quantiser->color[chosen] >> 8 * channel);
        wanted[channel] = quantiser->channels[channel][chosen];
    }
    int32_t worst = 0, worst_block = 0;
    for (int block = 0; block < count; block += BLOCK) {
        int32_t worst_here = 0;
        for (int shade = block; shade < block + BLOCK; shade++) {
            float red = quantiser->channels[0][shade] - wanted[0];
            float green = quantiser->channels[1][shade] - wanted[1];
            float blue = quantiser->channels[2][shade] - wanted[2];
            float error = red * red + green * green + blue * blue;
            int nearer = -(error < quantiser->error[shade]);
            quantiser->nearest[shade] = (place & nearer) | (quantiser->nearest[shade] & ~nearer);
            error = error < quantiser->error[shade] ? error : quantiser->error[shade];
            quantiser->error[shade] = error;
            float cost = error * quantiser->pixels[shade];
            int32_t bits; // which order positive floats as their values do, and vectorise
            memcpy(&bits, &cost, sizeof bits);
            worst_here = bits > worst_here ? bits : worst_here;
        }
        if (worst_here > worst) {
            worst = worst_here;
            worst_block = block;
        }
    }
    int next = worst_block;
    for (int shade = worst_block; worst && shade < worst_block + BLOCK; shade++) {
        if (quantiser->error[shade] * quantiser->pixels[shade] >
            quantiser->error[next] * quantiser->pixels[next])
            next = shade;
    }
    return next;
}

// Starts from the commonest shade, and keeps adding the one whose pixels are furthest out in all.
static void choose_colors(Quantiser *quantiser, int most_colors) {
    int next = 1, padded_count = (quantiser->shade_count + BLOCK - 1) / BLOCK * BLOCK;
    for (int shade = 0; shade < padded_count; shade++) {
        if (shade >= quantiser->shade_count)
            quantiser->pixels[shade] = 0;
        for (int channel = 0; channel < 3; channel++)
            quantiser->channels[channel][shade] =
                CHANNEL_WEIGHTS[channel] * (float)(quantiser->color[shade] >> 8 * channel & 0xff);
        quantiser->error[shade] = FLT_MAX;
        next = quantiser->pixels[shade] > quantiser->pixels[next] ? shade : next;
    }
    quantiser->result.color_count = 0;
    while (next && quantiser->result.color_count < most_colors)
        next = add_color(quantiser, next);
}

const PalettePicture *quantiser_reduce(Quantiser *quantiser, const Picture *picture,
                                       int most_colors) {
    LIST_RESERVE(quantiser->shades, picture->width * picture->height);
    // A photograph can have too many shades; four bits a channel cannot.
    if (!count_shades(quantiser, picture, 0xffffff))
        count_shades(quantiser, picture, 0xf0f0f0);
    choose_colors(quantiser, most_colors);

    PalettePicture *result = &quantiser->result;
    result->width = picture->width;
    result->height = picture->height;
    result->scanlines.count = (picture->width + 1) * picture->height;
    LIST_RESERVE(result->scanlines, result->scanlines.count);
    const uint16_t *shades = quantiser->shades.items;
    uint8_t *out = result->scanlines.items;
    for (int y = 0; y < picture->height; y++) {
        *out++ = 0;
        for (int x = 0, width = picture->width; x < width; x++)
            *out++ = (uint8_t)quantiser->nearest[*shades++];
    }
    return result;
}
