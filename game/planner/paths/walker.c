#include "planner/paths/walker.h"

#include "sim/elements.h"
#include "sim/solids.h"
#include "sim/sticking.h"
#include "sim/surfaces.h"
#include "sim/surroundings.h"

// It is a little slim, and keeps that far off what it meets, so that resting contact stops nothing.
static const float SKIN_R = 0.006f;
static const float NEAR_ENOUGH_R = 0.03f, SLIP_R = 0.35f, LEAN_R = 0.05f,
                   OVERHANG_NORMAL_Y = -0.15f;
static const float RUN_SLIM_R = 0.93f, RUN_SAMPLE_R = 1.2f, RUN_DIP_R = 1.5f, ELBOW_R = 1.6f;
static const float STEEPEST_RUN = 0.8f, LEVEL_NORMAL_Y = 0.9999f, STEP_DOWN_R = 0.6f;
// The room that a ball needs with its lumps, and the cosine from which two walls face each other.
static const float LUMPY_R = 1.25f, PINCH_WITHIN_R = 1.45f, PINCH_FACING = -0.35f;
static const float BUMPER_BERTH_R = 2; // from the centre: a radius to spare for loose steering
enum { MOST_SLIDES = 7, MOST_SLIPS = 4, MOST_RUN_SAMPLES = 12, MOST_SLOPE_SAMPLES = 20 };

Walker walker_of(const Sim *sim, double volume_m3) {
    // A ball can push a prop of up to about its own volume.
    Filter blockers = {.layers = PHYSICS_SOLID | PHYSICS_LOOSE,
                       .over_m3 = sticking_limit_m3(sim->rules, volume_m3),
                       .loose_over_m3 = volume_m3,
                       .gates_open_to_m = (float)sphere_diameter(volume_m3),
                       .skips_platforms = true};
    return (Walker){sim, volume_m3, (float)sphere_diameter(volume_m3) / 2, blockers,
                    .is_air = sim->balls[0].element == ELEMENT_AIR};
}

float walker_climb_m(const Walker *walker) {
    return walker->sim->tuning.climb_d * 2 * walker->radius_m;
}

bool walker_cast(Walker *walker, vec3s from, vec3s to, float radius_m, Hit *hit) {
    walker->work++;
    return physics_cast(walker->sim->physics, from, to, radius_m, walker->blockers, hit);
}

static bool is_ground(const Walker *walker, vec3s normal) {
    return surroundings_is_ground(walker->sim, normal);
}

// Returns whether something stopped it.
static bool glide(Walker *walker, vec3s *centre, vec3s way, Hit *hit) {
    float skin_m = SKIN_R * walker->radius_m;
    bool stopped =
        walker_cast(walker, *centre, glms_vec3_add(*centre, way), walker->radius_m - skin_m, hit);
    *centre = glms_vec3_add(*centre, stopped ? v3_at_most(way, hit->distance_m) : way);
    if (stopped)
        *centre = v3_along(*centre, hit->normal, skin_m / 2);
    return stopped;
}

bool walker_fall(Walker *walker, vec3s centre, RestingSpot *perch) {
    for (int slip = 0; slip < MOST_SLIPS; slip++) {
        float depth_m = centre.y - walker->sim->lowest_y + walker->radius_m;
        if (!glide(walker, &centre, v3(0, -depth_m, 0), &perch->ground))
            return false;
        perch->centre = centre;
        if (is_ground(walker, perch->ground.normal))
            return !elements_drowns(walker->sim, v3_along(centre, V3_UP, walker->radius_m));
        vec3s away = glms_vec3_scale_as(v3_flat(perch->ground.normal),
                                        SLIP_R * (1 + slip) * walker->radius_m);
        glide(walker, &centre, away, &(Hit){0});
    }
    return false;
}

bool walker_place(Walker *walker, vec3s centre, RestingSpot *perch) {
    walker->work += 2;
    return solids_push_out(walker->sim->physics, &centre, walker->radius_m, walker->blockers) &&
           walker_fall(walker, centre, perch);
}

// Up a slope, or level along a wall.
static vec3s slide(const Walker *walker, vec3s way, vec3s normal) {
    if (glms_vec3_dot(way, normal) >= 0)
        return way;
    if (is_ground(walker, normal))
        return v3(way.x, -glms_vec3_dot(way, normal) / normal.y, way.z);
    return v3_in_plane(way, glms_vec3_normalize(v3_flat(normal)));
}

// The stand-in glides, so it would cross the corner between two brinks, where a real ball falls.
static void drop_between_edges(Walker *walker, const RestingSpot *from, RestingSpot *to) {
    vec3s way = v3_flat(glms_vec3_sub(to->centre, from->centre));
    bool lean_together = glms_vec3_dot(from->ground.normal, way) > LEAN_R * walker->radius_m &&
                         glms_vec3_dot(to->ground.normal, way) < -LEAN_R * walker->radius_m;
    vec3s middle = glms_vec3_lerp(from->centre, to->centre, 0.5f);
    RestingSpot below;
    if (lean_together && walker_fall(walker, middle, &below) &&
        middle.y - below.centre.y > walker_climb_m(walker))
        *to = below;
}

bool walker_roll(Walker *walker, const RestingSpot *from, vec3s toward, RestingSpot *to,
                 Wall *wall) {
    vec3s centre = from->centre, normal = from->ground.normal;
    wall->met = false;
    // Aiming afresh after each slide takes it round a door post and into the gap.
    for (int i = 0; i < MOST_SLIDES; i++) {
        vec3s way = slide(walker, v3_flat(glms_vec3_sub(toward, centre)), normal);
        if (glms_vec3_norm(way) < NEAR_ENOUGH_R * walker->radius_m)
            break;
        Hit hit;
        bool stopped = glide(walker, &centre, way, &hit);
        normal = stopped ? hit.normal : V3_UP;
        if (stopped && !wall->met && !is_ground(walker, normal))
            *wall = (Wall){true, centre, normal};
    }
    if (!walker_fall(walker, centre, to))
        return false;
    drop_between_edges(walker, from, to);
    return true;
}

bool walker_climb(Walker *walker, const RestingSpot *from, const Wall *wall, RestingSpot *to) {
    if (wall->normal.y < OVERHANG_NORMAL_Y)
        return false;
    vec3s centre = wall->centre;
    float climb_m = walker_climb_m(walker);
    Hit hit;
    glide(walker, &centre, v3(0, climb_m, 0), &hit);
    vec3s onward = glms_vec3_scale_as(v3_flat(wall->normal), -1.1f * walker->radius_m);
    if (glide(walker, &centre, onward, &hit) && hit.distance_m < walker->radius_m / 3)
        return false;
    return walker_fall(walker, centre, to) && to->ground.point.y - from->ground.point.y <= climb_m;
}

// Over a hill or through a hollow: from one piece of gentle ground to the next, with nothing
// between.
static bool has_run_over_slopes(Walker *walker, vec3s from, vec3s to) {
    float radius_m = walker->radius_m, length_m = glms_vec3_norm(v3_flat(glms_vec3_sub(to, from)));
    int samples = 1 + (int)fminf(length_m / (RUN_SAMPLE_R * radius_m), MOST_SLOPE_SAMPLES);
    float rise_m = STEEPEST_RUN * length_m / (float)samples + SKIN_R * radius_m;
    vec3s last = from;
    for (int i = 1; i <= samples; i++) {
        vec3s next = glms_vec3_lerp(from, to, (float)i / (float)samples);
        next.y = last.y;
        Hit ground, hit;
        if (!walker_cast(walker, v3_along(next, V3_UP, rise_m),
                         v3_along(next, V3_UP, -rise_m - 1.5f * radius_m), 0, &ground) ||
            ground.distance_m == 0 || ground.normal.y < PHYSICS_GENTLE_NORMAL_Y)
            return false;
        next.y = ground.point.y + radius_m / ground.normal.y;
        bool is_step = ground.normal.y > LEVEL_NORMAL_Y && next.y < last.y - STEP_DOWN_R * radius_m;
        if (is_step || (walker_cast(walker, last, next, RUN_SLIM_R * radius_m, &hit) &&
                        hit.normal.y < PHYSICS_GENTLE_NORMAL_Y))
            return false;
        last = next;
    }
    return fabsf(last.y - to.y) < radius_m;
}

bool walker_has_clear_run(Walker *walker, vec3s from, vec3s to) {
    Hit hit;
    if (walker_cast(walker, from, to, RUN_SLIM_R * walker->radius_m, &hit))
        return hit.normal.y >= PHYSICS_GENTLE_NORMAL_Y && has_run_over_slopes(walker, from, to);
    int samples = (int)fminf(glms_vec3_distance(from, to) / (RUN_SAMPLE_R * walker->radius_m),
                             MOST_RUN_SAMPLES);
    for (int i = 1; i <= samples; i++) {
        vec3s above = glms_vec3_lerp(from, to, (float)i / (samples + 1));
        if (!walker_cast(walker, above, v3_along(above, V3_UP, -RUN_DIP_R * walker->radius_m), 0,
                         &hit))
            return has_run_over_slopes(walker, from, to);
    }
    return true;
}

// A fatter ball, lifted off the floor, that stops this far short of the end.
static bool has_room(Walker *walker, vec3s from, vec3s to, float fat_r, float short_r) {
    float radius_m = fat_r * walker->radius_m, lift_m = 1.2f * (radius_m - walker->radius_m);
    to = glms_vec3_add(to, v3_at_most(glms_vec3_sub(from, to), short_r * walker->radius_m));
    Hit hit;
    return !walker_cast(walker, v3_along(from, V3_UP, lift_m), v3_along(to, V3_UP, lift_m),
                        radius_m, &hit) ||
           hit.normal.y >= PHYSICS_GENTLE_NORMAL_Y;
}

bool walker_has_elbow_room(Walker *walker, vec3s from, vec3s to) {
    return has_room(walker, from, to, ELBOW_R, ELBOW_R);
}

bool walker_has_lane(Walker *walker, vec3s from, vec3s to) {
    return has_room(walker, from, to, LUMPY_R, 1);
}

bool walker_is_pinched(Walker *walker, vec3s centre) {
    walker->work++;
    Hits hits = physics_near(walker->sim->physics, centre, PINCH_WITHIN_R * walker->radius_m,
                             walker->blockers);
    LIST_EACH (one, hits) {
        for (const Hit *other = hits.items; other < one; other++) {
            if (glms_vec3_dot(one->normal, other->normal) < PINCH_FACING &&
                one->distance_m + other->distance_m < 2 * LUMPY_R * walker->radius_m)
                return true;
        }
    }
    return false;
}

static bool includes_bumper(Walker *walker, Hits hits) {
    walker->work++;
    LIST_EACH (hit, hits) {
        if (surfaces_traits(walker->sim, hit)->bumper > 0)
            return true;
    }
    return false;
}

bool walker_is_near_bumper(Walker *walker, vec3s centre) {
    float berth_m = BUMPER_BERTH_R * walker->radius_m;
    return walker->shuns_bumpers &&
           includes_bumper(walker,
                           physics_near(walker->sim->physics, centre, berth_m, walker->blockers));
}

bool walker_run_passes_bumper(Walker *walker, vec3s from, vec3s to) {
    float berth_m = BUMPER_BERTH_R * walker->radius_m;
    return walker->shuns_bumpers &&
           includes_bumper(
               walker, physics_cast_all(walker->sim->physics, from, to, berth_m, walker->blockers));
}
