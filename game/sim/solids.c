#include "sim/solids.h"

#include "core/memory.h"

enum { MOST_PUSHES = 12, MOST_SLIDES = 3 };

static const float TOLERANCE_R = 0.001f;

bool solids_push_out(Physics *physics, vec3s *centre, float radius_m, Filter filter) {
    for (int push = 0; push < MOST_PUSHES; push++) {
        Hits hits = physics_near(physics, *centre, radius_m * (1 - TOLERANCE_R), filter);
        if (hits.count == 0)
            return true;
        const Hit *deepest = hits.items;
        LIST_EACH (hit, hits)
            deepest = hit->distance_m < deepest->distance_m ? hit : deepest;
        *centre = v3_along(*centre, deepest->normal, radius_m - deepest->distance_m);
    }
    return false;
}

void solids_guard(Physics *physics, BodyId body, vec3s from, float radius_m, Filter filter) {
    vec3s to = physics_body_pose(physics, body).position;
    Hit hit;
    if (!physics_cast(physics, from, to, radius_m, filter, &hit))
        return;
    Velocity velocity = physics_body_velocity(physics, body);
    int slides = 0;
    do {
        from = v3_along(from, glms_vec3_normalize(glms_vec3_sub(to, from)), hit.distance_m);
        vec3s left = v3_in_plane(glms_vec3_sub(to, from), hit.normal);
        // A hair's breadth outward, so that rounding does not meet the same surface again.
        left = v3_along(left, hit.normal, TOLERANCE_R * glms_vec3_norm(left));
        to = ++slides < MOST_SLIDES ? glms_vec3_add(from, left) : from;
        if (glms_vec3_dot(velocity.linear, hit.normal) < 0)
            velocity.linear = v3_in_plane(velocity.linear, hit.normal);
    } while (physics_cast(physics, from, to, radius_m, filter, &hit));
    physics_body_move(physics, body, to);
    physics_body_set_velocity(physics, body, velocity);
}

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

bool inside_shell_holds(const Sim *sim, vec3s point) {
    if (level_depth_under_terrain(sim->level, point) > 0)
        return true;
    Hit roofs[MOST_ROOFS];
    int count = 0;
    Hits above = crossings(sim, point, V3_UP);
    LIST_EACH (hit, above) {
        if (hit->from_behind && count < MOST_ROOFS)
            roofs[count++] = *hit;
    }
    vec3s start = v3_along(sim->start, V3_UP, (float)sim->level->ball.diameter_m / 2);
    for (int i = 0; i < count; i++) {
        if (is_within(sim, point, &roofs[i]) && !is_within(sim, start, &roofs[i]))
            return true;
    }
    return false;
}
