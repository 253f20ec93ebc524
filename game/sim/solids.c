#include "sim/solids.h"

#include "base/memory.h"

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
