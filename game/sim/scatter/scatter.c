#include "sim/scatter/scatter.h"

#include "sim/scatter/exhibitor.h"
#include "sim/scatter/painted.h"

// After FUSSY_TRIES failures in a row, the top of whatever covers the surface will do as well.
enum { FUSSY_TRIES = 60, MOST_TRIES = 2000, MOST_OUTSIDE = 100 };

static void sow_at_random(ScatterSpots *scattering) {
    const Scatter *rule = scattering->rule;
    Random *random = &scattering->sim->random;
    for (int tries = 0, outside = 0;
         scattering->placed.count < rule->count && tries < MOST_TRIES;) {
        float x = random_between(random, rule->min.x, rule->max.x);
        float z = random_between(random, rule->min.y, rule->max.y);
        float heading_rad = random_between(random, -GLM_PIf, GLM_PIf);
        if (rule->within && region_distance_m(rule->within, (vec2s){{x, z}}) > 0 &&
            ++outside < MOST_OUTSIDE)
            continue;
        outside = 0;
        tries = scatter_spots_try(scattering, (vec2s){{x, z}}, heading_rad, tries < FUSSY_TRIES)
                    ? 0
                    : tries + 1;
    }
}

// More than could be packed edge to edge is refused without trying.
static bool might_fit(const ScatterSpots *scattering) {
    const Scatter *rule = scattering->rule;
    vec2s area = glms_vec2_adds(glms_vec2_sub(rule->max, rule->min), scattering->span_m);
    return (double)rule->count * 4 * scattering->half_size.x * scattering->half_size.z <=
           (double)area.x * area.y;
}

// Returns how many found room.
static int sow(Sim *sim, const Scatter *rule, float highest_y) {
    ScatterSpots scattering = scatter_spots_begin(sim, rule, highest_y);
    if (rule->taker_diameter_m > 0)
        scatter_exhibitor_sow(&scattering);
    else if (rule->stencil && rule->count > 0)
        scatter_painted_sow(&scattering);
    else if (might_fit(&scattering))
        sow_at_random(&scattering);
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
        int placed = sow(sim, rule, highest_y);
        // An exhibitor's model need only be there: a cramped level gets fewer copies.
        if (placed < (rule->taker_diameter_m > 0 ? 1 : rule->count))
            return refuse(level, rule, placed, error);
    }
    return true;
}
