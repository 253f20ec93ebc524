#include "sim/scatter/scatter.h"

#include "sim/scatter/exhibitor.h"
#include "sim/scatter/figures.h"
#include "sim/scatter/painted.h"

// After FUSSY_TRIES failures in a row, the top of whatever covers the surface will do as well.
enum { FUSSY_TRIES = 60, MOST_TRIES = 2000, MOST_OUTSIDE = 100 };

// A large count that goes slowly is tried in a few small windows first, harder than the whole area
// ever would be, and is given up where even they fall well short.
static const struct {
    int from_count, after_failures;
    int windows, each_props, each_tries;
    double least_share;
} TRIAL = {.from_count = 5000,
           .after_failures = 30000,
           .windows = 64,
           .each_props = 12,
           .each_tries = 1200,
           .least_share = 0.75};

static vec2s random_point(Random *random, vec2s min, vec2s max) {
    float x = random_between(random, min.x, max.x);
    return (vec2s){{x, random_between(random, min.y, max.y)}};
}

static bool fits_in_windows(const ScatterSpots *scattering) {
    const Scatter *rule = scattering->rule;
    ScatterSpots trial = scatter_spots_begin(scattering->sim, rule, scattering->highest_y);
    Random random = {1}; // the round's own is left as it is
    vec2s size = glms_vec2_sub(rule->max, rule->min),
          window = glms_vec2_scale(size, sqrtf((float)TRIAL.each_props / (float)rule->count));
    for (int i = 0; i < TRIAL.windows; i++) {
        vec2s corner = random_point(&random, rule->min, glms_vec2_sub(rule->max, window));
        for (int tries = 0; tries < TRIAL.each_tries; tries++) {
            vec2s at = random_point(&random, corner, glms_vec2_add(corner, window));
            scatter_spots_try(&trial, at, random_between(&random, -GLM_PIf, GLM_PIf), tries % 2);
        }
    }
    int placed = trial.placed.count;
    scatter_spots_clear(&trial);
    scatter_spots_finish(&trial);
    return placed >= TRIAL.least_share * TRIAL.windows * TRIAL.each_props;
}

static void place_at_random(ScatterSpots *scattering) {
    const Scatter *rule = scattering->rule;
    Random *random = &scattering->sim->random;
    int64_t failures = 0;
    for (int tries = 0, outside = 0;
         scattering->placed.count < rule->count && tries < MOST_TRIES;) {
        vec2s at = random_point(random, rule->min, rule->max);
        float heading_rad = random_between(random, -GLM_PIf, GLM_PIf);
        if (rule->within && region_distance_m(rule->within, at) > 0 && ++outside < MOST_OUTSIDE)
            continue;
        outside = 0;
        tries = scatter_spots_try(scattering, at, heading_rad, tries < FUSSY_TRIES) ? 0 : tries + 1;
        // Windows could all miss a small open part of a wide area, so they only speak for one that
        // has taken props readily.
        if (tries > 0 && ++failures == TRIAL.after_failures && rule->count >= TRIAL.from_count &&
            scattering->placed.count > failures / 10 && !fits_in_windows(scattering))
            return;
    }
}

// More than could be packed is refused without trying. Many rectangles that are dropped at random
// never cover more than 57% of the ground.
static double least_area_m2(const ScatterSpots *scattering) {
    const int many = 2000;
    const double most_cover = 0.6;
    int count = scattering->rule->count;
    return count * 4.0 * scattering->half_size.x * scattering->half_size.z /
           (count < many ? 1 : most_cover);
}

static bool might_fit(const ScatterSpots *scattering) {
    const Scatter *rule = scattering->rule;
    vec2s area = glms_vec2_adds(glms_vec2_sub(rule->max, rule->min), scattering->span_m);
    return least_area_m2(scattering) <= (double)area.x * area.y;
}

// What is left over from figures fills the gaps between them.
static void place_freely(ScatterSpots *scattering) {
    if (scattering->rule->figures)
        scatter_figures_place(scattering);
    place_at_random(scattering);
}

// Returns how many found room.
static int place_by_rule(Sim *sim, const Scatter *rule, float highest_y) {
    ScatterSpots scattering = scatter_spots_begin(sim, rule, highest_y);
    if (rule->taker_diameter_m > 0)
        scatter_exhibitor_place(&scattering);
    else if (rule->stencil && rule->count > 0)
        scatter_painted_place(&scattering);
    else if (might_fit(&scattering))
        place_freely(&scattering);
    return scatter_spots_finish(&scattering);
}

static bool refuse(const Level *level, const Scatter *rule, int room, Error *error) {
    const char *kind = level->kinds.items[rule->kind].id;
    if (rule->taker_diameter_m > 0)
        return error_set(error,
                         "%s: too little open floor for it round the start of %s: take some "
                         "models out of the folder, or play a roomier level",
                         rule->path, level->path);
    if (rule->stencil)
        return error_set(error,
                         "%s: %s: too little room for %d of \"%s\" where the image is "
                         "painted (about %d fit): widen the area, put it over open scenery, or "
                         "lower the count",
                         rule->path, rule->place, rule->count, kind, room);
    return error_set(error,
                     "%s: %s: too little room for %d of \"%s\": widen the area, put "
                     "it over open scenery, or lower the count",
                     rule->path, rule->place, rule->count, kind);
}

bool scatter_all(Sim *sim, Error *error) {
    const Level *level = sim->level;
    // Rays start just above this: from far higher, single-precision Bullet misplaces what they hit.
    float highest_y = level_highest_solid_y(level);
    LIST_EACH (rule, level->scatters) {
        int placed = place_by_rule(sim, rule, highest_y);
        // An exhibitor's model need only be there: a cramped level gets fewer copies.
        if (placed < (rule->taker_diameter_m > 0 ? 1 : rule->count))
            return refuse(level, rule, placed, error);
    }
    return true;
}
