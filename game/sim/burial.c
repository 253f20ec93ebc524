#include "sim/burial.h"

enum { MOST_ROOFS = 8 };

static const float FARTHEST_WALL_M = 1e4f;

static bool is_same_island(const Hit *a, const Hit *b) {
    return a->tag == b->tag && a->island == b->island;
}

static Hits crossings(const Sim *sim, vec3s from, vec3s direction) {
    return physics_cast_all(sim->physics, from, v3_along(from, direction, FARTHEST_WALL_M), 0,
                            (Filter){.layers = PHYSICS_SCENERY});
}

static bool is_within(const Sim *sim, vec3s point, const Hit *island) {
    static const vec3s WAYS[] = {{{0, 1, 0}}, {{1, 0, 0}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 0, -1}}};
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        Hits hits = crossings(sim, point, WAYS[i]);
        int first = 0;
        while (first < hits.count && !is_same_island(&hits.items[first], island))
            first++;
        if (first == hits.count || !hits.items[first].from_behind)
            return false;
    }
    return true;
}

bool burial_holds(const Sim *sim, vec3s point) {
    Hit roofs[MOST_ROOFS];
    int count = 0;
    Hits above = crossings(sim, point, V3_UP);
    LIST_EACH (hit, above) {
        if (hit->from_behind && count < MOST_ROOFS)
            roofs[count++] = *hit;
    }
    vec3s start = v3_along(sim->level->ball.at, V3_UP, (float)sim->level->ball.diameter_m / 2);
    for (int i = 0; i < count; i++) {
        if (is_within(sim, point, &roofs[i]) && !is_within(sim, start, &roofs[i]))
            return true;
    }
    return false;
}
