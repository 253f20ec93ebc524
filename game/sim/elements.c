#include "sim/elements.h"

#include "sim/ball.h"
#include "sim/props.h"
#include "sim/scenery.h"
#include "sim/surfaces.h"

static const ElementTraits TRAITS[ELEMENT_COUNT] = {
    [ELEMENT_NEUTRAL] = {1, 1, 1, 1, 1},
    [ELEMENT_FIRE] = {0.8f, 1, 1.3f, 1.4f, 0.9f},
    [ELEMENT_ICE] = {1.2f, 1, 1.15f, 0.7f, 0.4f},
    [ELEMENT_EARTH] = {3, 1.5f, 0.85f, 0.75f, 1.4f},
    [ELEMENT_AIR] = {0.3f, 0.5f, 1.05f, 1.2f, 0.75f},
};

// From the ball's centre to a landmark's box, in radii. Ice reaches down from the bank.
static const float ALTAR_REACH_R = 0.3f, BARRIER_REACH_R = 1.35f, FREEZING_REACH_R = 1.8f;
static const float LIFT_S = 0.15f, LIFT_SPEED = 0.8f, HOVER_R = 2;

const ElementTraits *elements_traits(const Ball *ball) {
    return &TRAITS[ball->element];
}

static const Placement *piece_of(const Sim *sim, int landmark) {
    return &sim->level->scenery.items[sim->landmarks.items[landmark].piece];
}

static void make_solid(Sim *sim, int index) {
    Landmark *landmark = &sim->landmarks.items[index];
    const Placement *piece = piece_of(sim, index);
    if (!landmark->shape.index)
        return;
    landmark->body =
        physics_body_create(sim->physics, &(BodyDef){piece->pose, landmark->shape, PHYSICS_SCENERY,
                                                     landmark->piece, landmark->volume_m3});
    surfaces_apply(sim, landmark->body, &sim->level->kinds.items[piece->kind], piece->pose, false);
}

void elements_add(Sim *sim, int piece, ShapeId shape, double volume_m3) {
    Feature feature = sim->level->kinds.items[sim->level->scenery.items[piece].kind].feature;
    LIST_PUSH(
        sim->landmarks,
        (Landmark){.feature = feature, .piece = piece, .shape = shape, .volume_m3 = volume_m3});
    // An updraught's parts only show how far it reaches.
    if (!feature_yields_to(feature, ELEMENT_ICE) && !feature_yields_to(feature, ELEMENT_AIR))
        make_solid(sim, sim->landmarks.count - 1);
}

void elements_give(Ball *ball, Element element) {
    ball->element = element;
}

void elements_open(Sim *sim, int index) {
    Landmark *landmark = &sim->landmarks.items[index];
    landmark->opened = sim->tick > 0 ? sim->tick : 1;
    sim->opened_count++;
    if (landmark->feature.element == ELEMENT_ICE) {
        make_solid(sim, index);
        return;
    }
    props_note_vacated(sim, elements_bounds(sim, index));
    physics_body_destroy(sim->physics, landmark->body);
}

void elements_remove(Sim *sim, int index) {
    Landmark *landmark = &sim->landmarks.items[index];
    landmark->opened = landmark->opened ? landmark->opened : 1;
    physics_body_destroy(sim->physics, landmark->body);
}

int elements_gate_of(const Sim *sim, const Hit *hit) {
    for (int i = 0; hit->layer == PHYSICS_SCENERY && i < sim->landmarks.count; i++) {
        if (sim->landmarks.items[i].piece == hit->tag &&
            sim->landmarks.items[i].feature.role == FEATURE_GATE)
            return i;
    }
    return NO_LANDMARK;
}

int elements_next_gate(const Sim *sim) {
    int next = NO_LANDMARK;
    for (int i = 0; i < sim->landmarks.count; i++) {
        const Landmark *gate = &sim->landmarks.items[i];
        if (gate->feature.role == FEATURE_GATE && !gate->opened &&
            (next == NO_LANDMARK ||
             gate->feature.opens_at_m < sim->landmarks.items[next].feature.opens_at_m))
            next = i;
    }
    return next;
}

Bounds elements_bounds(const Sim *sim, int landmark) {
    const Placement *piece = piece_of(sim, landmark);
    return bounds_posed(sim->level->kinds.items[piece->kind].drawn, piece->pose);
}

vec3s elements_nearest_point(const Sim *sim, int landmark, vec3s from) {
    const Placement *piece = piece_of(sim, landmark);
    Bounds box = sim->level->kinds.items[piece->kind].drawn;
    vec3s local = rotate_back(piece->pose.rotation, glms_vec3_sub(from, piece->pose.position));
    return pose_apply(piece->pose, glms_vec3_minv(glms_vec3_maxv(local, box.min), box.max));
}

bool elements_touches(const Sim *sim, int landmark, vec3s centre, float radius_m) {
    Feature feature = sim->landmarks.items[landmark].feature;
    float reach_r = feature.role != FEATURE_BARRIER || feature.element == ELEMENT_AIR
                        ? ALTAR_REACH_R
                    : feature.element == ELEMENT_ICE ? FREEZING_REACH_R
                                                     : BARRIER_REACH_R;
    // From its underside as well, since an altar or a finish may be flat on the ground.
    vec3s nearest = elements_nearest_point(sim, landmark, centre);
    if (feature.role != FEATURE_BARRIER && nearest.y < centre.y)
        centre.y = fmaxf(nearest.y, centre.y - radius_m);
    return glms_vec3_distance(nearest, centre) <= reach_r * radius_m;
}

bool elements_drowns(const Sim *sim, vec3s centre) {
    for (int i = 0; i < sim->landmarks.count; i++) {
        const Landmark *landmark = &sim->landmarks.items[i];
        if (!feature_yields_to(landmark->feature, ELEMENT_ICE) || landmark->opened)
            continue;
        Bounds box = elements_bounds(sim, i);
        vec3s surface = v3(centre.x, box.max.y, centre.z);
        float slack_m = 1e-3f * glms_vec3_max(bounds_size(box));
        if (centre.y < box.max.y && centre.y > box.min.y - glms_vec3_max(bounds_size(box)) / 4 &&
            glms_vec3_distance(elements_nearest_point(sim, i, surface), surface) < slack_m)
            return true;
    }
    return false;
}

static void meet(Sim *sim, Ball *ball, int index) {
    const Landmark *landmark = &sim->landmarks.items[index];
    Feature feature = landmark->feature;
    if (scenery_is_taken(sim, piece_of(sim, index)))
        return;
    if (feature.role == FEATURE_FINISH && !sim->finisher) {
        sim->finisher = 1 + (int)(ball - sim->balls);
    } else if (feature.role == FEATURE_ALTAR && feature.element != ball->element) {
        ball->element = feature.element;
        sim_emit_about(sim, EVENT_ALTAR, ball, index);
    } else if (feature_yields_to(feature, ball->element) && ball->element == ELEMENT_AIR) {
        ball->drive.lifted_by = 1 + index;
    } else if (feature_yields_to(feature, ball->element) && !landmark->opened) {
        elements_open(sim, index);
        sim_emit_about(sim, EVENT_OPENED, ball, index);
    }
}

void elements_meet(Sim *sim, Ball *ball) {
    vec3s next = v3_along(ball->pose.position, ball->velocity, SIM_TICK_S);
    ball->drive.lifted_by = 0;
    for (int i = 0; i < sim->landmarks.count; i++) {
        const Landmark *landmark = &sim->landmarks.items[i];
        if (landmark->feature.role != FEATURE_GATE) {
            if (elements_touches(sim, i, next, ball->radius_m))
                meet(sim, ball, i);
        } else if (!landmark->opened && (float)ball->diameter_m >= landmark->feature.opens_at_m) {
            elements_open(sim, i);
            sim_emit_about(sim, EVENT_OPENED, ball, i);
        }
    }
}

void elements_lift(Sim *sim, Ball *ball) {
    if (!ball->drive.lifted_by)
        return;
    float below_top_m =
        elements_bounds(sim, ball->drive.lifted_by - 1).max.y - ball->pose.position.y;
    float wanted = LIFT_SPEED * ball_top_speed(sim, ball) *
                   glm_clamp_zo(below_top_m / (HOVER_R * ball->radius_m));
    Velocity velocity = physics_body_velocity(sim->physics, ball->body);
    velocity.linear.y = glm_lerp(velocity.linear.y, wanted, tuning_ease(LIFT_S)) +
                        ball_gravity(sim, ball) * SIM_TICK_S;
    ball->drive.parked = false;
    physics_body_set_velocity(sim->physics, ball->body, velocity);
}
