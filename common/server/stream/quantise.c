#include "server/stream/quantise.h"

#include <float.h>
#include <string.h>

// Colours that agree in their top six bits share a cell, and count as one shade.
enum { CELL_COUNT = 1 << 18, MOST_SHADES = 1 << 13 };
enum { SAMPLED_PIXELS = 20000, SAMPLE_STEP = 2, USUAL_CHANGES = 16 };
// The palette is renewed after so many pictures, or at once where a few pixels show that it must.
enum { RENEW_EVERY = 8, PROBES_A_SIDE = 32, FORGOTTEN_ONE_IN = 5 };

// How much the eye minds an error in red, green and blue.
static const float CHANNEL_WEIGHTS[3] = {1.2f, 1.4f, 1};

static const struct {
    float memory;       // the share of an entry's use that lasts to the next renewal
    float plain_gain;   // over what is lost with an entry, for another to take its place
    float sudden_gain;  // in mean squared error, from which the picture is a new one
    float worse, slack; // the probes' error may grow by this factor, and then by this much

} TUNING = {.memory = 0.5f, .worse = 1.5f, .slack = 4, .plain_gain = 2, .sudden_gain = 0.3f};

typedef struct {
    uint32_t color; // the commonest in its cell, by majority vote
    int votes, entry;
    float pixels, error; // squared, from its entry
} Shade;

struct Quantiser {
    uint16_t entry_of_cell[CELL_COUNT]; // counted from 1; 0 until it is needed
    LIST(uint32_t) known_cells;
    uint16_t shade_of_cell[CELL_COUNT]; // the same; all zeros between pictures
    Shade shades[MOST_SHADES];
    int shade_count;
    float channels[3][PICTURE_MAX_COLORS]; // as separate arrays, so that searches are vectorised
    float uses[PICTURE_MAX_COLORS];        // pixels of the sample, lately
    float gaps[PICTURE_MAX_COLORS]; // squared, to the nearest other entry; 0 until it is needed
    bool is_replaced[PICTURE_MAX_COLORS];
    int most_colors, age; // in pictures
    float probed_error;   // just after the last renewal
    PalettePicture result;
};

Quantiser *quantiser_create(void) {
    return memory_zeroed(1, sizeof(Quantiser));
}

void quantiser_destroy(Quantiser *quantiser) {
    if (!quantiser)
        return;
    LIST_FREE(quantiser->known_cells);
    LIST_FREE(quantiser->result.scanlines);
    free(quantiser);
}

static uint32_t color_at(const uint8_t *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return word & 0xffffff;
}

static uint32_t cell_of(uint32_t color) {
    return (color >> 2 & 0x3f) | (color >> 4 & 0xfc0) | (color >> 6 & 0x3f000);
}

static float weighted(uint32_t color, int channel) {
    return CHANNEL_WEIGHTS[channel] * (float)(color >> 8 * channel & 0xff);
}

static float error_of(const Quantiser *quantiser, int entry, float red, float green, float blue) {
    red -= quantiser->channels[0][entry];
    green -= quantiser->channels[1][entry];
    blue -= quantiser->channels[2][entry];
    return red * red + green * green + blue * blue;
}

static float error_from(const Quantiser *quantiser, int entry, uint32_t color) {
    return error_of(quantiser, entry, weighted(color, 0), weighted(color, 1), weighted(color, 2));
}

static int nearest_entry(const Quantiser *quantiser, uint32_t color, int except) {
    float red = weighted(color, 0), green = weighted(color, 1), blue = weighted(color, 2);
    int least = INT32_MAX;
    for (int entry = 0; entry < quantiser->result.color_count; entry++) {
        int ranked = ((int)error_of(quantiser, entry, red, green, blue) << 8 | entry) |
                     (entry == except) << 30;
        least = ranked < least ? ranked : least;
    }
    return least & 0xff;
}

static void note_entry(Quantiser *quantiser, uint32_t cell, int entry) {
    if (!quantiser->entry_of_cell[cell])
        LIST_PUSH(quantiser->known_cells, cell);
    quantiser->entry_of_cell[cell] = (uint16_t)(entry + 1);
}

static int entry_for(Quantiser *quantiser, uint32_t color) {
    if (!quantiser->entry_of_cell[cell_of(color)])
        note_entry(quantiser, cell_of(color), nearest_entry(quantiser, color, -1));
    return quantiser->entry_of_cell[cell_of(color)] - 1;
}

static void count_pixel(Quantiser *quantiser, uint32_t color) {
    uint16_t *number = &quantiser->shade_of_cell[cell_of(color)];
    if (!*number && quantiser->shade_count < MOST_SHADES) {
        quantiser->shades[quantiser->shade_count++] = (Shade){.color = color};
        *number = (uint16_t)quantiser->shade_count;
    }
    if (!*number)
        return;
    Shade *shade = &quantiser->shades[*number - 1];
    shade->color = shade->votes == 0 ? color : shade->color;
    shade->votes += shade->color == color ? 1 : -1;
    shade->pixels++;
}

// Returns how many pixels it looked at.
static int sample(Quantiser *quantiser, PixelRows picture) {
    int pixels = picture.width * picture.height, across = pixels > SAMPLED_PIXELS ? SAMPLE_STEP : 1,
        down = 1 + (pixels / across - 1) / SAMPLED_PIXELS, count = 0;
    quantiser->shade_count = 0;
    for (int y = down / 2; y < picture.height; y += down) {
        for (int x = 0; x < picture.width; x += across, count++)
            count_pixel(quantiser, color_at(pixel_row(picture, y) + 4 * (size_t)x));
    }
    for (int i = 0; i < quantiser->shade_count; i++)
        quantiser->shade_of_cell[cell_of(quantiser->shades[i].color)] = 0;
    return count;
}

static void weigh_entries(Quantiser *quantiser) {
    for (int entry = 0; entry < PICTURE_MAX_COLORS; entry++)
        quantiser->uses[entry] *= TUNING.memory;
    for (Shade *shade = quantiser->shades; shade < quantiser->shades + quantiser->shade_count;
         shade++) {
        bool has_any = quantiser->result.color_count > 0;
        shade->entry = has_any ? entry_for(quantiser, shade->color) : 0;
        shade->error = has_any ? error_from(quantiser, shade->entry, shade->color)
                               : FLT_MAX / SAMPLED_PIXELS / 4;
        quantiser->uses[shade->entry] += shade->pixels;
    }
}

static uint32_t color_of_entry(const Quantiser *quantiser, int entry) {
    const uint8_t *rgb = quantiser->result.colors[entry];
    return (uint32_t)(rgb[0] | rgb[1] << 8 | rgb[2] << 16);
}

// The entry that would be missed least, and what its pixels would lose.
static int weakest_entry(Quantiser *quantiser, float *loss) {
    int weakest = 0;
    *loss = FLT_MAX;
    for (int entry = 0; entry < quantiser->result.color_count; entry++) {
        uint32_t color = color_of_entry(quantiser, entry);
        if (quantiser->gaps[entry] == 0)
            quantiser->gaps[entry] =
                1 + error_from(quantiser, nearest_entry(quantiser, color, entry), color);
        float lost = (1 - TUNING.memory) * quantiser->uses[entry] * quantiser->gaps[entry];
        weakest = lost < *loss ? entry : weakest;
        *loss = lost < *loss ? lost : *loss;
    }
    return weakest;
}

static void set_entry(Quantiser *quantiser, int entry, uint32_t color) {
    uint32_t old = color_of_entry(quantiser, entry);
    for (int channel = 0; channel < 3; channel++) {
        quantiser->result.colors[entry][channel] = (uint8_t)(color >> 8 * channel);
        quantiser->channels[channel][entry] = weighted(color, channel);
    }
    for (int other = 0; other < quantiser->result.color_count; other++) {
        if (error_from(quantiser, other, old) <= quantiser->gaps[other] ||
            error_from(quantiser, other, color) <= quantiser->gaps[other])
            quantiser->gaps[other] = 0;
    }
    quantiser->is_replaced[entry] = true;
    quantiser->uses[entry] = 0;
    for (Shade *shade = quantiser->shades; shade < quantiser->shades + quantiser->shade_count;
         shade++) {
        if (shade->entry != entry && error_from(quantiser, entry, shade->color) >= shade->error)
            continue;
        shade->entry = shade->entry == entry ? nearest_entry(quantiser, shade->color, -1) : entry;
        shade->error = error_from(quantiser, shade->entry, shade->color);
        quantiser->uses[shade->entry] += shade->pixels / (1 - TUNING.memory);
    }
}

// Gives an entry to the shade whose pixels are furthest out in all, if that gains at least so much.
static bool improve(Quantiser *quantiser, float least_gain) {
    const Shade *worst = quantiser->shades;
    for (const Shade *shade = worst; shade < quantiser->shades + quantiser->shade_count; shade++)
        worst = shade->error * shade->pixels > worst->error * worst->pixels ? shade : worst;
    float gain = worst->error * worst->pixels, loss = 0;
    bool has_room = quantiser->result.color_count < quantiser->most_colors;
    if (gain == 0 || (!has_room && gain < least_gain))
        return false;
    int entry = has_room ? quantiser->result.color_count++ : weakest_entry(quantiser, &loss);
    if (gain <= TUNING.plain_gain * loss)
        return false;
    set_entry(quantiser, entry, worst->color);
    return true;
}

// Other cells keep their entries for a while, though a new one may be nearer: the oldest are
// forgotten.
static void update_table(Quantiser *quantiser) {
    int kept = 0, to_forget = quantiser->known_cells.count / FORGOTTEN_ONE_IN;
    LIST_EACH (cell, quantiser->known_cells) {
        if (to_forget-- > 0 || quantiser->is_replaced[quantiser->entry_of_cell[*cell] - 1])
            quantiser->entry_of_cell[*cell] = 0;
        else
            quantiser->known_cells.items[kept++] = *cell;
    }
    quantiser->known_cells.count = kept;
    memset(quantiser->is_replaced, false, sizeof quantiser->is_replaced);
    for (const Shade *shade = quantiser->shades; shade < quantiser->shades + quantiser->shade_count;
         shade++)
        note_entry(quantiser, cell_of(shade->color), shade->entry);
}

static float probe(Quantiser *quantiser, PixelRows picture) {
    float error = 0;
    for (int i = 0; i < PROBES_A_SIDE * PROBES_A_SIDE; i++) {
        const uint8_t *row = pixel_row(picture, (2 * (i / PROBES_A_SIDE) + 1) * picture.height /
                                                    (2 * PROBES_A_SIDE));
        uint32_t color =
            color_at(row + 4 * (size_t)(i % PROBES_A_SIDE * picture.width / PROBES_A_SIDE));
        error += error_from(quantiser, entry_for(quantiser, color), color);
    }
    return error / (PROBES_A_SIDE * PROBES_A_SIDE);
}

static void follow(Quantiser *quantiser, PixelRows picture, int most_colors) {
    if (quantiser->most_colors != most_colors) {
        quantiser->most_colors = most_colors;
        quantiser->result.color_count = 0;
        memset(quantiser->is_replaced, true, sizeof quantiser->is_replaced);
    } else if (++quantiser->age < RENEW_EVERY &&
               probe(quantiser, picture) <= TUNING.worse * quantiser->probed_error + TUNING.slack) {
        return;
    }
    float sudden_gain = TUNING.sudden_gain * (float)sample(quantiser, picture);
    weigh_entries(quantiser);
    int changes = 0;
    while (changes < PICTURE_MAX_COLORS &&
           improve(quantiser, changes < USUAL_CHANGES ? 0 : sudden_gain))
        changes++;
    if (changes > 0)
        update_table(quantiser);
    quantiser->age = 0;
    quantiser->probed_error = probe(quantiser, picture);
}

// Few pixels are in a cell that has no entry yet, so the first pass does not stop to ask.
static void map_row(Quantiser *quantiser, const uint8_t *restrict pixels, int width,
                    uint8_t *restrict out) {
    uint32_t cells[WIRE_MAX_PICTURE_SIDE];
    uint16_t entries[WIRE_MAX_PICTURE_SIDE], least = UINT16_MAX;
    for (int x = 0; x < width; x++)
        cells[x] = cell_of(color_at(pixels + 4 * (size_t)x));
#pragma GCC unroll 8
    for (int x = 0; x < width; x++)
        entries[x] = quantiser->entry_of_cell[cells[x]];
    for (int x = 0; x < width; x++) {
        out[x] = (uint8_t)(entries[x] - 1);
        least = entries[x] < least ? entries[x] : least;
    }
    for (int x = 0; least == 0 && x < width; x++) {
        if (!entries[x])
            out[x] = (uint8_t)entry_for(quantiser, color_at(pixels + 4 * (size_t)x));
    }
}

const PalettePicture *quantiser_reduce(Quantiser *quantiser, PixelRows picture, int most_colors) {
    follow(quantiser, picture, most_colors);
    PalettePicture *result = &quantiser->result;
    result->width = picture.width;
    result->height = picture.height;
    result->scanlines.count = (picture.width + 1) * picture.height;
    LIST_RESERVE(result->scanlines, result->scanlines.count);
    uint8_t *out = result->scanlines.items;
    for (int y = 0; y < picture.height; y++, out += 1 + picture.width) {
        *out = 0; // no filter
        map_row(quantiser, pixel_row(picture, y), picture.width, out + 1);
    }
    return result;
}
