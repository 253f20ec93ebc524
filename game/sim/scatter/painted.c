// A pass reads the stencil like a page, and puts a prop wherever it is painted and no other is
// within the spacing. That packs broad shapes like a honeycomb and still follows thin strokes.
// Passes are repeated until the spacing gives the count.
#include "sim/scatter/painted.h"

#include <limits.h>
#include <string.h>

static const struct {
    int most_passes;
    float samples_a_spacing;
    float packing;       // a prop's share of the area, in spacings squared
    float close_enough;  // a surplus that may be thinned out
    float closest_share; // of the first spacing; where even that is too wide, there is no room
} TUNING = {.most_passes = 14,
            .samples_a_spacing = 5,
            .packing = 0.95f,
            .close_enough = 0.01f,
            .closest_share = 0.2f};

// Only the rows within a spacing can object to a prop, so each column keeps just its newest.
typedef struct {
    ScatterSpots *scattering;
    vec2s pixel_m;
    float spacing_m;
    Random random;
    LIST(vec2s) newest; // by column, from two before the first
} ScatterPass;

enum { COLUMNS_A_SPACING = 2 };

static bool is_crowded(const ScatterPass *pass, vec2s at, int column) {
    for (int near = column - COLUMNS_A_SPACING; near <= column + COLUMNS_A_SPACING; near++) {
        if (glms_vec2_distance2(at, pass->newest.items[near]) < pass->spacing_m * pass->spacing_m)
            return true;
    }
    return false;
}

// `from` is measured from the area's corner.
static void offer(ScatterPass *pass, vec2s from) {
    int column = COLUMNS_A_SPACING + (int)(from.x / pass->spacing_m * COLUMNS_A_SPACING);
    if (is_crowded(pass, from, column))
        return;
    ScatterSpots *scattering = pass->scattering;
    if (scatter_spots_try(scattering, glms_vec2_add(scattering->rule->min, from),
                          random_between(&pass->random, -GLM_PIf, GLM_PIf), true))
        pass->newest.items[column] = from;
}

// Returns how many it placed. The same spacing gives the same again.
static int run_pass(ScatterPass *pass, float spacing_m, Random random) {
    ScatterSpots *scattering = pass->scattering;
    const Stencil *stencil = scattering->rule->stencil;
    scatter_spots_clear(scattering);
    pass->spacing_m = spacing_m;
    pass->random = random;
    int columns = (int)(stencil->width * pass->pixel_m.x / spacing_m * COLUMNS_A_SPACING);
    for (pass->newest.count = 0; pass->newest.count < columns + 2 * COLUMNS_A_SPACING + 2;)
        LIST_PUSH(pass->newest, (vec2s){{0, -2 * spacing_m}});

    int across = 1 + (int)(pass->pixel_m.x / spacing_m * TUNING.samples_a_spacing);
    int down = 1 + (int)(pass->pixel_m.y / spacing_m * TUNING.samples_a_spacing);
    vec2s phase = {{random_between(&pass->random, 0.1f, 0.9f), 0}};
    phase.y = random_between(&pass->random, 0.1f, 0.9f);
    for (int y = 0; y < stencil->height; y++) {
        const bool *row = stencil->painted + (size_t)y * (size_t)stencil->width;
        int rows = memchr(row, true, (size_t)stencil->width) ? down : 0;
        for (int j = 0; j < rows; j++) {
            for (int x = 0; x < stencil->width; x++) {
                for (int i = 0; row[x] && i < across; i++)
                    offer(pass, glms_vec2_mul(
                                    (vec2s){{x + (i + phase.x) / across, y + (j + phase.y) / down}},
                                    pass->pixel_m));
            }
        }
    }
    return scattering->placed.count;
}

// Drops the surplus at even steps, and so from all over the picture.
static void thin_out(ScatterSpots *scattering) {
    int64_t placed = scattering->placed.count, wanted = scattering->rule->count;
    if (placed <= wanted)
        return;
    for (int64_t i = 0; i < wanted; i++)
        scattering->placed.items[i] = scattering->placed.items[(2 * i + 1) * placed / (2 * wanted)];
    scattering->placed.count = (int)wanted;
}

void scatter_painted_place(ScatterSpots *scattering) {
    const Scatter *rule = scattering->rule;
    const Stencil *stencil = rule->stencil;
    vec2s size_m = glms_vec2_sub(rule->max, rule->min);
    ScatterPass pass = {scattering,
                        .pixel_m = {{size_m.x / stencil->width, size_m.y / stencil->height}}};
    Random random = {random_next(&scattering->sim->random)};

    float painted_m2 = stencil->painted_count * pass.pixel_m.x * pass.pixel_m.y;
    float spacing_m = sqrtf(painted_m2 / rule->count / TUNING.packing);
    float closest_m = fmaxf(2 * fminf(scattering->half_size.x, scattering->half_size.z),
                            TUNING.closest_share * spacing_m);
    closest_m = fmaxf(closest_m, fmaxf(size_m.x, size_m.y) / LEVEL_MAX_PROPS);
    float enough_m = 0, too_wide_m = INFINITY, best_m = 0;
    int best = INT_MAX;
    for (int i = 0; i < TUNING.most_passes; i++) {
        bool last_chance = i == TUNING.most_passes - 1 && enough_m == 0;
        spacing_m = last_chance ? closest_m : fmaxf(spacing_m, closest_m);
        int placed = run_pass(&pass, spacing_m, random);
        if (placed >= rule->count && placed < best) {
            best = placed;
            best_m = spacing_m;
        }
        *(placed >= rule->count ? &enough_m : &too_wide_m) = spacing_m;
        if (best <= (1 + TUNING.close_enough) * rule->count || too_wide_m <= closest_m || !placed)
            break;
        // Until the answer is between two tries, it aims a little past it.
        float guess_m = spacing_m * sqrtf((float)placed / rule->count);
        spacing_m = enough_m == 0       ? 0.98f * guess_m
                    : isinf(too_wide_m) ? 1.02f * guess_m
                                        : (enough_m + too_wide_m) / 2;
    }
    if (best_m > 0 && best_m != pass.spacing_m)
        run_pass(&pass, best_m, random);
    thin_out(scattering);
    LIST_FREE(pass.newest);
}
