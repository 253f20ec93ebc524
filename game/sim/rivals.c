#include "sim/rivals.h"

#include "sim/ball.h"
#include "sim/crash.h"
#include "sim/drive.h"
#include "sim/rescue.h"

enum { BEARINGS = 8 };

static const float TOUCHING = 1.15f; // of the sum of their radii, which leaves room for lumps
static const float TACKLE_SPEED = 0.7f, SAFE_AFTER_TACKLE_S = 1, SAFE_AFTER_CATCH_S = 5;
static const float SHAKE_S = 0.4f, CLIMB_ON_S = 0.08f, WRIGGLE_RAD_S = 18;

static int number_of(const Sim *sim, const Ball *ball) {
    return (int)(ball - sim->balls);
}

static void catch (Sim *sim, const Ball *captor, Ball *ball) {
    physics_body_destroy(sim->physics, ball->body);
    ball->rivalry = (Rivalry){ball->pose.position, 1 + number_of(sim, captor),
                              sim->tick + tuning_ticks(sim->tuning.caught_s), 0};
    ball->surroundings = (Surroundings){0};
    ball->drive = (Drive){0};
    sim_emit_about(sim, EVENT_CAUGHT, ball, number_of(sim, captor));
}

static void clash(Sim *sim, Ball *attacker, Ball *ball) {
    vec3s apart = glms_vec3_sub(ball->pose.position, attacker->pose.position);
    if (sim->tick < ball->rivalry.safe_until ||
        glms_vec3_norm(apart) > TOUCHING * (attacker->radius_m + ball->radius_m))
        return;
    vec3s away = glms_vec3_normalize(apart);
    if (attacker->diameter_m >= sim->tuning.catch_size * ball->diameter_m) {
        catch (sim, attacker, ball);
    } else if (drive_is_dashing(sim, &attacker->drive) &&
               glms_vec3_dot(attacker->velocity, away) >
                   TACKLE_SPEED * ball_top_speed(sim, attacker)) {
        crash_knock_off(sim, ball, away, (int)sim->tuning.tackle_props, sim->tuning.tackle_volume);
        ball->rivalry.safe_until = sim->tick + tuning_ticks(SAFE_AFTER_TACKLE_S);
        sim_emit_about(sim, EVENT_TACKLED, ball, number_of(sim, attacker));
    }
}

static bool is_free(const Ball *ball) {
    return ball->present && !ball->rivalry.captor;
}

void rivals_clash(Sim *sim) {
    for (int i = 0; sim_party(sim) == PARTY_VERSUS && i < SIM_MAX_BALLS * SIM_MAX_BALLS; i++) {
        Ball *attacker = &sim->balls[i / SIM_MAX_BALLS], *ball = &sim->balls[i % SIM_MAX_BALLS];
        if (attacker != ball && is_free(attacker) && is_free(ball))
            clash(sim, attacker, ball);
    }
}

// Behind its captor if it can be, and otherwise back where it was caught.
static void set_free(Sim *sim, Ball *ball, const Ball *captor) {
    ball_embody(sim, ball);
    bool placed = false;
    for (int i = 0; i < BEARINGS && !placed && captor->present; i++) {
        vec3s from = captor->pose.position;
        vec3s way =
            heading_forward(captor->camera.heading_rad + GLM_PIf * (0.75f + 2.0f * i / BEARINGS));
        vec3s beside = v3_along(from, way, 1.5f * (captor->radius_m + ball->radius_m));
        placed = !physics_cast(sim->physics, from, beside, 0, (Filter){.layers = PHYSICS_SOLID},
                               &(Hit){0}) &&
                 rescue_set_down(sim, ball, beside);
    }
    if (!placed)
        ball_place(sim, ball, ball->rivalry.caught_at);
    ball->rivalry = (Rivalry){.safe_until = sim->tick + tuning_ticks(SAFE_AFTER_CATCH_S)};
    sim_emit_about(sim, EVENT_FREED, ball, number_of(sim, captor));
}

void rivals_carry(Sim *sim, Ball *ball, Input input) {
    const Ball *captor = &sim->balls[ball->rivalry.captor - 1];
    ball->rivalry.free_at -= input.buttons & INPUT_DASH ? tuning_ticks(SHAKE_S) : 0;
    if (sim->tick >= ball->rivalry.free_at || !is_free(captor)) {
        set_free(sim, ball, captor);
        return;
    }
    // It stays on top, or its player's view would be rolled under the floor.
    vec3s seat = v3_along(captor->pose.position, V3_UP, captor->radius_m + 0.8f * ball->radius_m);
    vec3s carried = v3_along(ball->pose.position, captor->velocity, SIM_TICK_S);
    ball->pose.position = glms_vec3_lerp(carried, seat, tuning_ease(CLIMB_ON_S));
    float wriggle_rad = 6 * SIM_TICK_S * sinf(WRIGGLE_RAD_S * SIM_TICK_S * (float)sim->tick);
    ball->pose.rotation = glms_quat_normalize(glms_quat_mul(
        glms_quatv(wriggle_rad, heading_forward(ball->camera.heading_rad)), ball->pose.rotation));
    ball->velocity = captor->velocity;
}
