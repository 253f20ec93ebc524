#include "sim/debris.h"

#include "sim/collapse.h"
#include "sim/debris_solver.h"
#include "sim/props.h"
#include "sim/sticking.h"
#include "sim/surfaces.h"

#include <stdlib.h>

// Lengths are in the radii of a prop's capsule.
static const struct {
    double large_by_volume; // a neighbour this many times larger has its true shape
    float toppling_fall_r;  // a blow like a fall from this height topples a dormant prop
    float bounce, bouncing_fall_r;
    float flat_sine; // within this of lying flat, it rests on the middle of that side
    float moved_r, turned_cosine, sleep_s;
    float longest_s;                   // that it may roll or shuffle about
    int most_neighbours, buried_among; // so many dormant props

    float spin_drag, spin_damping, most_spin; // the last is in radians a tick
} TUNING = {.large_by_volume = 8,
            .toppling_fall_r = 6,
            .bounce = 0.25f,
            .bouncing_fall_r = 8,
            .flat_sine = 0.08f,
            .moved_r = 0.25f,
            .turned_cosine = 0.99f,
            .sleep_s = 0.25f,
            .longest_s = 4,
            .most_neighbours = 12,
            .buried_among = 12,
            .spin_drag = 0.12f,
            .spin_damping = 0.01f,
            .most_spin = 0.4f};

Capsule debris_capsule_of(const Kind *kind) {
    vec3s half = glms_vec3_scale(bounds_size(kind->bounds), 0.5f);
    int longest = half.x >= fmaxf(half.y, half.z) ? 0 : half.y >= half.z ? 1 : 2;
    Capsule capsule = {.radius_m =
                           sqrtf(half.raw[(longest + 1) % 3] * half.raw[(longest + 2) % 3])};
    capsule.half_axis.raw[longest] = half.raw[longest] - capsule.radius_m;
    return capsule;
}

static const Capsule *capsule_of(const Sim *sim, int prop) {
    return &sim->kinds[sim->props.items[prop].placement.kind].capsule;
}

Debris *debris_add(Sim *sim, int index) {
    Prop *prop = &sim->props.items[index];
    props_note_vacated(sim, physics_body_bounds(sim->physics, prop->body));
    physics_body_destroy(sim->physics, prop->body);
    prop->state = PROP_DEBRIS;
    props_note_moved(sim, index);
    prop->disturbed = prop->heaped = true;
    prop->awake_slot = sim->debris.count;
    float mass = props_mass(sim, index), radius_m = sim_kind_of(sim, index)->radius_m;
    LIST_PUSH(sim->debris, (Debris){prop->pose, prop->pose, .prop = index,
                                    .gravity = props_gravity(sim, index), .inverse_mass = 1 / mass,
                                    .inverse_inertia = 1 / (0.3f * mass * radius_m * radius_m)});
    return &sim->debris.items[prop->awake_slot];
}

void debris_remove(Sim *sim, int index) {
    int slot = sim->props.items[index].awake_slot;
    Debris last = sim->debris.items[--sim->debris.count];
    sim->debris.items[slot] = last;
    sim->props.items[last.prop].awake_slot = slot;
}

static DebrisBody body_of(const Sim *sim, int prop) {
    const Capsule *capsule = capsule_of(sim, prop);
    Pose pose = sim->props.items[prop].pose;
    return (DebrisBody){pose.position, glms_quat_rotatev(pose.rotation, capsule->half_axis),
                        capsule->radius_m,
                        .reach_m = capsule->radius_m + glms_vec3_max(capsule->half_axis)};
}

// From its centre to where it would touch a floor that faces `up`. The corner gives way to the
// middle of a side that is nearly flat on it, or one contact would rock it for ever.
static vec3s arm_to_floor(const Kind *kind, versors rotation, vec3s up) {
    vec3s down = rotate_back(rotation, glms_vec3_negate(up)),
          half = glms_vec3_scale(bounds_size(kind->bounds), 0.5f);
    vec3s arm = glms_vec3_mul(glms_vec3_clamp(glms_vec3_divs(down, TUNING.flat_sine), -1, 1), half);
    ConvexType type = kind->convex_count == 1 ? kind->convexes[0].type : CONVEX_BOX;
    if (type == CONVEX_SPHERE) {
        arm = glms_vec3_mul(down, half);
    } else if (type == CONVEX_CYLINDER && half.x == half.z) {
        vec3s rim =
            glms_vec3_scale(v3_at_most(glms_vec3_divs(v3_flat(down), TUNING.flat_sine), 1), half.x);
        arm = v3(rim.x, arm.y, rim.z);
    }
    return glms_quat_rotatev(
        rotation, v3_along(arm, down, kind_reach(kind, down) - glms_vec3_dot(arm, down)));
}

static bool is_like_a_fall(const Debris *debris, const DebrisBody *body, float speed,
                           float height_r) {
    return speed > 0 && speed * speed > 2 * debris->gravity * height_r * body->radius_m;
}

static void add_still_contact(Sim *sim, int slot, DebrisContact contact) {
    Debris *debris = &sim->debris.items[slot];
    const DebrisBody *body = &sim->debris_solver->bodies.items[slot];
    float closing =
        glms_vec3_dot(glms_vec3_sub(contact.still_velocity, body->velocity.linear), contact.normal);
    if (contact.gap_m > fmaxf(closing, 0) * SIM_TICK_S + body->radius_m / 4)
        return;
    contact.a = slot;
    contact.b = DEBRIS_NO_BODY;
    if (contact.gap_m < closing * SIM_TICK_S &&
        is_like_a_fall(debris, body, closing, TUNING.bouncing_fall_r))
        contact.least_parting = TUNING.bounce * closing;
    debris->supported |= contact.normal.y > 0.1f && glms_vec3_norm2(contact.still_velocity) == 0;
    LIST_PUSH(sim->debris_solver->contacts, contact);
}

static void meet_solids(Sim *sim, int slot, float travel_m) {
    int index = sim->debris.items[slot].prop;
    const Kind *kind = sim_kind_of(sim, index);
    Pose pose = sim->props.items[index].pose;
    Filter large = {.layers = PHYSICS_SOLID | PHYSICS_LOOSE,
                    .loose_over_m3 = TUNING.large_by_volume * kind->volume_m3};
    Hits hits = physics_near(sim->physics, pose.position, kind->radius_m + travel_m, large);
    LIST_EACH (hit, hits) {
        vec3s arm = arm_to_floor(kind, pose.rotation, hit->normal);
        add_still_contact(
            sim, slot,
            (DebrisContact){.normal = hit->normal,
                            .arm_a = arm,
                            .is_hard = true,
                            .still_velocity = surfaces_velocity(sim, hit, INFINITY),
                            .gap_m = hit->distance_m + glms_vec3_dot(arm, hit->normal)});
    }
}

// Those that it hits hard are listed in `sim->nearby`, to be toppled.
static void meet_props(Sim *sim, int slot, float travel_m) {
    Debris *debris = &sim->debris.items[slot];
    const DebrisBody *body = &sim->debris_solver->bodies.items[slot];
    double volume_m3 = sim_kind_of(sim, debris->prop)->volume_m3;
    Filter alike = {.layers = PHYSICS_LOOSE,
                    .over_m3 = volume_m3 / (TUNING.large_by_volume * TUNING.large_by_volume),
                    .up_to_m3 = volume_m3 * TUNING.large_by_volume};
    vec3s half = glms_vec3_adds(glms_vec3_abs(body->half_axis), body->radius_m);
    vec3s next = v3_along(body->centre, glms_vec3_normalize(body->velocity.linear), travel_m);
    Hits hits = physics_in_bounds(
        sim->physics, bounds_merged(bounds_around(body->centre, half), bounds_around(next, half)),
        alike);
    debris->is_buried = hits.count > TUNING.buried_among && travel_m < body->radius_m / 4;
    // The list begins with the props that the level placed first, which are a pile's lowest.
    hits.count = hits.count < TUNING.most_neighbours ? hits.count : TUNING.most_neighbours;
    LIST_EACH (hit, hits) {
        DebrisBody other = body_of(sim, hit->tag);
        DebrisContact contact = debris_solver_meet(body, &other);
        float closing = -glms_vec3_dot(body->velocity.linear, contact.normal);
        const Prop *prop = &sim->props.items[hit->tag];
        // What has fallen already lies where it is, or a heap would never come to rest.
        if (!prop->disturbed && prop->state == PROP_DORMANT &&
            contact.gap_m < closing * SIM_TICK_S &&
            is_like_a_fall(debris, body, closing, TUNING.toppling_fall_r))
            LIST_PUSH(sim->nearby, hit->tag);
        add_still_contact(sim, slot, contact);
    }
}

// Returns whether a ball is about to pick it up.
static bool meet_balls(Sim *sim, int slot) {
    const DebrisBody *body = &sim->debris_solver->bodies.items[slot];
    const Kind *kind = sim_kind_of(sim, sim->debris.items[slot].prop);
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        float reach_m = sim->tuning.stick_reach_r * ball->radius_m + kind->radius_m;
        if (!ball->present ||
            glms_vec3_distance2(ball->pose.position, body->centre) > reach_m * reach_m)
            continue;
        if (kind->volume_m3 <= sticking_limit_m3(sim->rules, ball->volume_m3)) {
            if (glms_vec3_distance(ball->pose.position, body->centre) <
                reach_m - kind->radius_m + body->radius_m)
                return true;
            continue;
        }
        DebrisContact contact = debris_solver_meet(
            body, &(DebrisBody){ball->pose.position, .radius_m = ball->radius_m});
        contact.still_velocity = ball->velocity;
        add_still_contact(sim, slot, contact);
    }
    return false;
}

static void find_contacts(Sim *sim) {
    DebrisSolver *solver = sim->debris_solver;
    solver->bodies.count = solver->contacts.count = sim->nearby.count = 0;
    for (int slot = 0; slot < sim->debris.count; slot++) {
        Debris *debris = &sim->debris.items[slot];
        DebrisBody body = body_of(sim, debris->prop);
        body.velocity = debris->velocity;
        body.velocity.linear.y -= debris->gravity * SIM_TICK_S;
        body.inverse_mass = debris->inverse_mass;
        body.inverse_inertia = debris->inverse_inertia;
        LIST_PUSH(solver->bodies, body);
        debris->supported = false;
        float travel_m = glms_vec3_norm(body.velocity.linear) * SIM_TICK_S;
        meet_solids(sim, slot, travel_m);
        meet_props(sim, slot, travel_m);
        debris->is_wanted = meet_balls(sim, slot);
    }
    debris_solver_find_pairs(solver);
}

static void move(Sim *sim, Debris *debris, const DebrisBody *body) {
    Prop *prop = &sim->props.items[debris->prop];
    Velocity velocity = body->velocity;
    float drag =
        debris->supported ? TUNING.spin_drag * debris->gravity / body->reach_m * SIM_TICK_S : 0;
    velocity.angular = glms_vec3_sub(velocity.angular, v3_at_most(velocity.angular, drag));
    velocity.angular = v3_at_most(glms_vec3_scale(velocity.angular, 1 - TUNING.spin_damping),
                                  TUNING.most_spin * SIM_TICK_HZ);
    debris->velocity = velocity;
    debris->previous = prop->pose;
    prop->pose = pose_of(
        glms_vec3_add(v3_along(prop->pose.position, velocity.linear, SIM_TICK_S), body->shift),
        glms_quat_normalize(glms_quat_mul(
            spin_rotation(glms_vec3_scale(velocity.angular, SIM_TICK_S)), prop->pose.rotation)));
    // A blow can send it farther than it looked for scenery.
    Hit hit;
    float moved_m = glms_vec3_distance(prop->pose.position, debris->previous.position);
    if (moved_m > sim->kinds[prop->placement.kind].core_m / 2 && body->pair_count > 0 &&
        physics_cast(sim->physics, debris->previous.position, prop->pose.position, 0,
                     (Filter){.layers = PHYSICS_SOLID}, &hit)) {
        prop->pose.position = debris->previous.position;
        debris->velocity.linear = v3_in_plane(velocity.linear, hit.normal);
    }
    debris->still_ticks++;
    debris->supported_ticks += debris->supported;
    if (glms_vec3_distance(debris->anchor.position, prop->pose.position) >
            TUNING.moved_r * body->radius_m ||
        fabsf(glms_quat_dot(debris->anchor.rotation, prop->pose.rotation)) < TUNING.turned_cosine) {
        debris->anchor = prop->pose;
        debris->still_ticks = 0;
    }
}

static void retire(Sim *sim, const Debris *debris) {
    int index = debris->prop;
    bool is_wanted = debris->is_wanted;
    bool has_stopped = debris->supported &&
                       (debris->still_ticks >= tuning_ticks(TUNING.sleep_s) || debris->is_buried ||
                        debris->supported_ticks >= tuning_ticks(TUNING.longest_s));
    if (props_is_lost(sim, index)) {
        props_put_back(sim, index);
    } else if (is_wanted || has_stopped) {
        debris_remove(sim, index);
        props_embody(sim, index, sim->props.items[index].pose);
        // Should the ball miss it after all, it falls on.
        if (is_wanted)
            collapse_queue(sim, index);
    }
}

void debris_step(Sim *sim) {
    if (sim->debris.count == 0)
        return;
    if (!sim->debris_solver)
        sim->debris_solver = memory_zeroed(1, sizeof *sim->debris_solver);
    find_contacts(sim);
    debris_solver_solve(sim->debris_solver, SIM_TICK_S);
    int count = sim->debris.count;
    for (int slot = 0; slot < count; slot++)
        move(sim, &sim->debris.items[slot], &sim->debris_solver->bodies.items[slot]);
    LIST_EACH (prop, sim->nearby) {
        if (sim->props.items[*prop].state == PROP_DORMANT && collapse_may_topple(sim, *prop))
            debris_add(sim, *prop);
    }
    for (int slot = count - 1; slot >= 0; slot--)
        retire(sim, &sim->debris.items[slot]);
}

void debris_destroy(Sim *sim) {
    if (sim->debris_solver)
        debris_solver_destroy(sim->debris_solver);
    free(sim->debris_solver);
    LIST_FREE(sim->debris);
    LIST_FREE(sim->undermined);
}
