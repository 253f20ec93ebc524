#include "sim/gifts.h"

#include "sim/ball.h"
#include "sim/sticking.h"

#include <string.h>

static const struct {
    float volume_share; // of the most that the ball can take, so that a crash does not undo that
    float widest_d, drop_d, seat_r;
    float fall_s, again_s, sway_rad, sway_rad_s;
} TUNING = {.volume_share = 0.85f,
            .widest_d = 1.3f,
            .drop_d = 1.3f,
            .seat_r = 1.1f,
            .fall_s = 2.5f,
            .again_s = 12,
            .sway_rad = 0.7f,
            .sway_rad_s = 1.6f};

static const float DISTANCES_D[] = {5.5f, 4, 3, 2, 0},
                   TURNS_RAD[] = {0, 0.25f, -0.25f, 0.7f, -0.7f};

// In plain sight ahead of the ball, where it can roll straight to; or else where it stands.
static vec3s find_landing(Sim *sim, const Ball *ball, int salt) {
    Filter solids = ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE);
    vec3s from = v3_along(ball->pose.position, V3_UP, ball->radius_m / 4);
    for (int i = 0; i < COUNT_OF(DISTANCES_D) * COUNT_OF(TURNS_RAD); i++) {
        float turn_rad = TURNS_RAD[i % COUNT_OF(TURNS_RAD)] + 0.07f * (float)(salt % 3 - 1);
        vec3s at = v3_along(from, heading_forward(ball->camera.heading_rad + turn_rad),
                            DISTANCES_D[i / COUNT_OF(TURNS_RAD)] * 2 * ball->radius_m);
        Hit hit;
        if (!physics_cast(sim->physics, from, at, ball->radius_m, solids, &hit) &&
            physics_cast(sim->physics, at, v3_along(at, V3_UP, -2.5f * ball->radius_m), 0, solids,
                         &hit))
            return hit.point;
    }
    return v3_along(ball->pose.position, V3_UP, -ball->radius_m);
}

static void drop(Sim *sim, Gift *gift, const Ball *ball) {
    vec3s foot = find_landing(sim, ball, (int)(gift - sim->gifts.items));
    gift->pose = pose_of(v3_along(foot, V3_UP, -gift->kind.bounds.min.y),
                         heading_rotation(ball->camera.heading_rad));
    gift->ball = (int)(ball - sim->balls);
    gift->tick = sim->tick;
    gift->drop_m = TUNING.drop_d * 2 * ball->radius_m;
}

void gifts_give(Sim *sim, const Ball *ball, const Drawing *drawing, int number) {
    Gift gift = {.number = number};
    if (!drawing || !ball->present || sim->gifts.count >= GIFTS_MOST ||
        !kind_of_drawing(drawing,
                         TUNING.volume_share * sticking_limit_m3(sim->rules, ball->volume_m3),
                         TUNING.widest_d * (float)ball->diameter_m, &sim->gift_arena, &gift.kind))
        return;
    if (!sim->gift_physics)
        sim->gift_physics = physics_create((float)sim->level->ball.diameter_m);
    LIST_PUSH(sim->gifts, gift);
    Gift *given = &sim->gifts.items[sim->gifts.count - 1];
    drop(sim, given, ball);
    BodyDef def = {
        gifts_pose(sim, given, 1),
        physics_shape_create(sim->gift_physics, gift.kind.convexes, gift.kind.convex_count),
        PHYSICS_LOOSE, sim->gifts.count - 1, gift.kind.volume_m3};
    given->body = physics_body_create(sim->gift_physics, &def);
}

static void take_away(Sim *sim, Gift *gift, GiftState state) {
    physics_body_destroy(sim->gift_physics, gift->body);
    gift->state = state;
}

void gifts_take_back(Sim *sim, int number) {
    LIST_EACH (gift, sim->gifts) {
        if (gift->number == number)
            take_away(sim, gift, GIFT_GONE);
    }
}

void gifts_rename(Sim *sim, int number, const char *name) {
    LIST_EACH (gift, sim->gifts) {
        if (gift->number == number && strcmp(gift->kind.name, name) != 0)
            gift->kind.name = gift->kind.plural = arena_text(&sim->gift_arena, name);
    }
}

// It lies flat on the side where it was touched, so that it can be seen as the ball turns.
static void stick(Sim *sim, Gift *gift, const Ball *ball) {
    vec3s way = glms_vec3_sub(gifts_pose(sim, gift, 1).position, ball->pose.position);
    vec3s side = rotate_back(ball->pose.rotation,
                             glms_vec3_norm(way) > 0 ? glms_vec3_normalize(way) : V3_UP);
    take_away(sim, gift, GIFT_STUCK);
    gift->pose =
        pose_of(glms_vec3_scale(side, TUNING.seat_r), glms_quat_from_vecs(v3(0, 0, 1), side));
    gift->ball = (int)(ball - sim->balls);
    gift->tick = sim->tick;
    sim_emit_about(sim, EVENT_GIFT, ball, (int)(gift - sim->gifts.items));
}

static void collect(Sim *sim, const Ball *ball) {
    Filter small = {.layers = PHYSICS_LOOSE,
                    .up_to_m3 = sticking_limit_m3(sim->rules, ball->volume_m3)};
    Hits hits = physics_near(sim->gift_physics, ball->pose.position,
                             sim->tuning.stick_reach_r * ball->radius_m, small);
    if (hits.count > 0)
        stick(sim, &sim->gifts.items[hits.items[0].tag], ball);
}

static const Ball *present_ball(const Sim *sim, int first) {
    for (int i = 0; i < SIM_MAX_BALLS; i++) {
        if (sim->balls[(first + i) % SIM_MAX_BALLS].present)
            return &sim->balls[(first + i) % SIM_MAX_BALLS];
    }
    return &sim->balls[first];
}

void gifts_follow(Sim *sim) {
    if (!sim->gift_physics)
        return;
    LIST_EACH (gift, sim->gifts) {
        if (gift->state == GIFT_STUCK && !sim->balls[gift->ball].present)
            gift->state = GIFT_GONE;
        if (gift->state != GIFT_WAITING)
            continue;
        if (sim->tick - gift->tick >= tuning_ticks(TUNING.again_s))
            drop(sim, gift, present_ball(sim, gift->ball));
        physics_body_place(sim->gift_physics, gift->body, gifts_pose(sim, gift, 1));
    }
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            collect(sim, ball);
    }
}

void gifts_destroy(Sim *sim) {
    if (sim->gift_physics)
        physics_destroy(sim->gift_physics);
    arena_destroy(&sim->gift_arena);
    LIST_FREE(sim->gifts);
}

static float age_s(const Sim *sim, const Gift *gift, float blend) {
    return fmaxf((float)(sim->tick - gift->tick) - 1 + blend, 0) * SIM_TICK_S;
}

float gifts_descent(const Sim *sim, const Gift *gift, float blend) {
    return gift->state == GIFT_WAITING ? fminf(age_s(sim, gift, blend) / TUNING.fall_s, 1) : 1;
}

Pose gifts_pose(const Sim *sim, const Gift *gift, float blend) {
    if (gift->state == GIFT_STUCK) {
        const Ball *ball = &sim->balls[gift->ball];
        return pose_combine(
            pose_blend(ball->previous, ball->pose, fminf(blend, 1)),
            pose_of(glms_vec3_scale(gift->pose.position, ball->radius_m), gift->pose.rotation));
    }
    float sway_rad = TUNING.sway_rad * sinf(TUNING.sway_rad_s * age_s(sim, gift, blend));
    return pose_of(
        v3_along(gift->pose.position, V3_UP, gift->drop_m * (1 - gifts_descent(sim, gift, blend))),
        glms_quat_mul(gift->pose.rotation, heading_rotation(sway_rad)));
}
