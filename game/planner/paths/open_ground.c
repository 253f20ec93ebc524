#include "planner/paths/open_ground.h"

#include "sim/surroundings.h"

enum { RIM_POINTS = 8 };
static const float LEVEL_NORMAL_Y = 0.9999f, MAT_R = 0.2f;
static const float SLANT = 1.28f; // from across a slope to along it, at the steepest

static bool is_same_body(const Hit *a, const Hit *b) {
    return a->layer == b->layer && a->tag == b->tag;
}

static float top_of(const Sim *sim, const Hit *hit) {
    if (hit->layer != PHYSICS_SCENERY)
        return physics_body_bounds(sim->physics, sim->props.items[hit->tag].body).max.y;
    const Placement *piece = &sim->level->scenery.items[hit->tag];
    return bounds_posed(sim->level->kinds.items[piece->kind].bounds, piece->pose).max.y;
}

bool open_ground_slopes(const RestingSpot *perch) {
    return perch->ground.normal.y < LEVEL_NORMAL_Y || perch->ground.island;
}

// Whether the ball could meet any of these within `distance_m`. Its own ground does not count, nor
// a mat, nor what lies under a hill, where `lowest_y` is the ground's lowest.
static bool is_clear(const Walker *walker, const RestingSpot *perch, Hits hits, float distance_m,
                     float lowest_y) {
    bool slopes = open_ground_slopes(perch);
    LIST_EACH (hit, hits) {
        if (hit->distance_m - walker->radius_m >= distance_m)
            continue;
        bool is_own =
            !hit->island && hit->normal.y > (slopes ? PHYSICS_GENTLE_NORMAL_Y : LEVEL_NORMAL_Y);
        if (is_same_body(hit, &perch->ground)
                ? !is_own
                : top_of(walker->sim, hit) >= lowest_y + MAT_R * walker->radius_m)
            return false;
    }
    return true;
}

// One convex piece that is under all of the rim is under the middle too, and so is a shell with no
// border within it.
static bool has_ground_round(Walker *walker, const RestingSpot *perch, float distance_m,
                             float *lowest_y) {
    float rise_m = open_ground_slopes(perch) ? OPEN_GROUND_RISE * distance_m : 0;
    Filter its_layer = walker->blockers;
    its_layer.layers = perch->ground.layer;
    for (int i = 0; i < RIM_POINTS; i++) {
        vec3s rim = v3_along(perch->centre, heading_forward(2 * GLM_PIf * (float)i / RIM_POINTS),
                             distance_m);
        Hit hit;
        walker->work++;
        if (!physics_cast(walker->sim->physics, v3_along(rim, V3_UP, rise_m),
                          v3_along(rim, V3_UP, -rise_m - (1 + MAT_R) * walker->radius_m), 0,
                          its_layer, &hit) ||
            !is_same_body(&hit, &perch->ground) || hit.normal.y < PHYSICS_GENTLE_NORMAL_Y ||
            hit.distance_m == 0)
            return false;
        *lowest_y = fminf(*lowest_y, hit.point.y);
    }
    return true;
}

int open_ground_find(Walker *walker, const RestingSpot *perch, float distance_m, int count) {
    bool slopes = open_ground_slopes(perch);
    if (slopes && (perch->ground.normal.y < PHYSICS_GENTLE_NORMAL_Y ||
                   perch->ground.layer != PHYSICS_SCENERY))
        return count;
    float slant = perch->ground.normal.y < LEVEL_NORMAL_Y ? SLANT : 1,
          ground_y = perch->ground.point.y;
    Filter obstacles = walker->blockers;
    obstacles.steep_only_of = perch->ground.island ? 1 + perch->ground.tag : 0;
    Hits hits = physics_near(walker->sim->physics, perch->centre,
                             slant * distance_m + walker->radius_m, obstacles);
    walker->work += 1 + hits.count / 16;
    for (int halvings = 0; halvings < count; halvings++, distance_m /= 2) {
        float lowest_y = ground_y;
        if (is_clear(walker, perch, hits, slant * distance_m, ground_y) &&
            has_ground_round(walker, perch, distance_m, &lowest_y) &&
            (!slopes || is_clear(walker, perch, hits, slant * distance_m, lowest_y)))
            return halvings;
    }
    return count;
}
