#include "sim/sim.h"

#include "sim/ball.h"
#include "sim/bumps.h"
#include "sim/camera.h"
#include "sim/debris.h"
#include "sim/drive.h"
#include "sim/elements.h"
#include "sim/gifts.h"
#include "sim/impacts.h"
#include "sim/motion.h"
#include "sim/outcome.h"
#include "sim/powers.h"
#include "sim/props.h"
#include "sim/pusher.h"
#include "sim/rescue.h"
#include "sim/rovers.h"
#include "sim/scatter/scatter.h"
#include "sim/scenery.h"
#include "sim/start.h"
#include "sim/sticking.h"
#include "sim/surroundings.h"
#include "sim/vault.h"

#include <assert.h>

static const float FARTHEST_OFFSET_M = 1e5f;

SimSettings sim_settings(const Level *level) {
    return (SimSettings){level->rules, tuning_default(), 1, PARTY_NONE};
}

static void prepare_prop_kind(Sim *sim, int index) {
    const Kind *kind = &sim->level->kinds.items[index];
    KindState *state = &sim->kinds[index];
    if (state->shape.index)
        return;
    state->shape = physics_shape_create_rolling(sim->physics, kind->convexes, kind->convex_count);
    state->core_m = physics_shape_depth(sim->physics, state->shape);
    state->capsule = debris_capsule_of(kind);
}

Sim *sim_create(const Level *level, const SimSettings *settings, Error *error) {
    Sim *sim = memory_zeroed(1, sizeof *sim);
    sim->level = level;
    sim->rules = settings->rules;
    sim->tuning = settings->tuning;
    // With a hair to spare, so that a slope written as exactly the steepest counts.
    sim->walkable_normal_y = cosf(glm_rad(sim->tuning.walkable_deg + 0.05f));
    sim->exact_within_m = INFINITY;
    sim->party = settings->party;
    sim->seed = sim->random.state = settings->seed;
    sim->lowest_y = level->ball.at.y;
    sim->physics = physics_create((float)level->ball.diameter_m);
    sim->kinds = memory_zeroed((size_t)level->kinds.count, sizeof *sim->kinds);
    LIST_EACH (placement, level->props)
        prepare_prop_kind(sim, placement->kind);
    LIST_EACH (scatter, level->scatters)
        prepare_prop_kind(sim, scatter->kind);
    scenery_add_all(sim);
    LIST_RESERVE(sim->props, level_prop_count(level));
    LIST_EACH (placement, level->props)
        props_add(sim, placement);
    start_choose(sim);
    ball_join(sim, &sim->balls[0]);
    if (!scatter_all(sim, error)) {
        sim_destroy(sim);
        return NULL;
    }
    props_begin(sim);
    sim_begin(sim);
    physics_tidy(sim->physics);
    return sim;
}

void sim_destroy(Sim *sim) {
    if (!sim)
        return;
    physics_destroy(sim->physics);
    scenery_destroy(sim);
    gifts_destroy(sim);
    debris_destroy(sim);
    LIST_FREE(sim->nearby);
    LIST_FREE(sim->landmarks);
    LIST_FREE(sim->props);
    LIST_FREE(sim->awake);
    LIST_FREE(sim->moved);
    LIST_FREE(sim->rovers);
    LIST_FREE(sim->close_rovers);
    LIST_FREE(sim->ladder);
    LIST_FREE(sim->events);
    LIST_FREE(sim->touched);
    LIST_FREE(sim->vacated);
    free(sim->kinds);
    free(sim);
}

static void apply_command(Sim *sim, const Command *command) {
    bool is_of_a_prop = command->type != COMMAND_GIVE && command->type != COMMAND_TAKE_BACK;
    if (command->ball < 0 || command->ball >= SIM_MAX_BALLS || command->prop < NO_PROP ||
        (is_of_a_prop && command->prop >= sim->props.count) ||
        !(glms_vec3_norm(command->offset) < FARTHEST_OFFSET_M))
        return;
    Ball *ball = &sim->balls[command->ball];
    switch (command->type) {
    case COMMAND_JOIN:
        if (!ball->present)
            ball_join(sim, ball);
        break;
    case COMMAND_LEAVE:
        while (ball->present && ball->newest_prop != NO_PROP)
            props_put_back(sim, sticking_remove_newest(sim, ball));
        ball_leave(sim, ball);
        break;
    case COMMAND_PUT_BACK:
        if (command->prop != NO_PROP && sim->props.items[command->prop].state != PROP_STUCK)
            props_put_back(sim, command->prop);
        break;
    case COMMAND_BIND_CAMERA:
        camera_bind(&ball->camera, command->prop, pose_at(command->offset));
        break;
    case COMMAND_FREE_CAMERA:
        ball->camera.bound = false;
        break;
    case COMMAND_GIVE:
        gifts_give(sim, ball, command->drawing, command->prop);
        break;
    case COMMAND_TAKE_BACK:
        gifts_take_back(sim, command->prop);
        break;
    case COMMAND_LIFT_OUT:
        rescue_lift_to(sim, ball, command->offset);
        break;
    case COMMAND_SET_VELOCITY:
    case COMMAND_SET_SPIN:
    case COMMAND_IMPULSE:
        motion_command(sim, command);
        break;
    case COMMAND_TYPE_COUNT:
        break;
    }
}

static void prepare_ball(Sim *sim, Ball *ball, Input input) {
    ball->previous = ball->pose;
    ball->previous_radius_m = ball->radius_m;
    if (ball->rivalry.captor)
        return;
    ball_grow(sim, ball);
    elements_meet(sim, ball);
    surroundings_survey(sim, ball);
    drive_steer(sim, ball, input);
    vault_lift(sim, ball);
    elements_lift(sim, ball);
    crash_check(sim, ball);
    props_wake_for_ball(sim, ball);
    impacts_knock_props(sim, ball);
    ball_set_dynamics(sim, ball);
    drive_note_velocity(sim, ball);
}

static void settle_ball(Sim *sim, Ball *ball, Input input) {
    if (ball->rivalry.captor) {
        rivals_carry(sim, ball, input);
        return;
    }
    ball_follow_physics(sim, ball);
    impacts_bounce(sim, ball);
    sticking_collect(sim, ball);
    rescue_check(sim, ball);
    vault_find_ground(sim, ball);
}

static void begin_stage(const Sim *sim, const char *stage) {
    if (sim->stage_timer.note_stage)
        sim->stage_timer.note_stage(sim->stage_timer.context, stage);
}

static void for_each_ball(Sim *sim, const TickInput *input, const char *stage,
                          void (*act)(Sim *, Ball *, Input)) {
    begin_stage(sim, stage);
    for (int i = 0; i < SIM_MAX_BALLS; i++) {
        if (sim->balls[i].present)
            act(sim, &sim->balls[i], input->inputs[i]);
    }
}

void sim_seat(Sim *sim, int ball) {
    assert(sim->tick == 0);
    apply_command(sim, &(Command){.type = COMMAND_JOIN, .ball = ball});
}

bool sim_carry_ball_over(Sim *sim, const Ball *old) {
    assert(sim->tick == 0);
    Ball *ball = &sim->balls[0];
    Camera at_start = ball->camera;
    ball->camera.heading_rad = old->camera.heading_rad;
    ball->camera.pitch_rad = old->camera.pitch_rad;
    if (rescue_set_down(sim, ball, old->pose.position))
        return true;
    ball->camera = at_start;
    return false;
}

void sim_time_stages(Sim *sim, StageTimer timer) {
    sim->stage_timer = timer;
}

void sim_step(Sim *sim, const TickInput *input) {
    sim->events.count = 0;
    if (sim->outcome != OUTCOME_PLAYING)
        return;
    powers_step(sim);
    sim->tick++;
    for (int i = 0; i < input->command_count; i++)
        apply_command(sim, &input->commands[i]);
    props_wake_unsupported(sim);
    for_each_ball(sim, input, "drive", prepare_ball);
    begin_stage(sim, "physics");
    rovers_step(sim);
    props_prepare(sim);
    physics_step(sim->physics, SIM_TICK_S);
    begin_stage(sim, "props");
    props_follow_physics(sim);
    for_each_ball(sim, input, "sticking", settle_ball);
    rivals_clash(sim);
    gifts_follow(sim);
    for_each_ball(sim, input, "camera", camera_update);
    sim_check(sim, input);
    for (Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            pusher_follow(sim, ball);
    }
    physics_tidy(sim->physics);
    begin_stage(sim, NULL);
}

Pose sim_rider_pose(const Sim *sim, const Ball *ball, const Rider *rider, float blend,
                    float *scale) {
    float held = fminf(blend, 1);
    Pose seat =
        heap_pose(&ball->heap, rider, glm_lerp(ball->previous_radius_m, ball->radius_m, held),
                  (float)sim->tick - 1 + blend, scale);
    return vault_clear_of_ground(
        ball, rider, pose_combine(pose_blend(ball->previous, ball->pose, held), seat), *scale);
}

Pose sim_prop_pose(const Sim *sim, int index, float blend) {
    const Prop *prop = &sim->props.items[index];
    if (prop->state == PROP_AWAKE)
        return pose_blend(sim->awake.items[prop->awake_slot].previous, prop->pose, blend);
    if (prop->state == PROP_DEBRIS)
        return pose_blend(sim->debris.items[prop->awake_slot].previous, prop->pose, blend);
    const Rover *rover = rovers_find(sim, index);
    if (prop->state == PROP_DORMANT)
        return rover ? rovers_pose(sim, rover, sim->tick - 1 + (double)blend) : prop->pose;
    const Ball *ball = &sim->balls[prop->carrier];
    const Rider *rider = heap_find(&ball->heap, index);
    return rider ? sim_rider_pose(sim, ball, rider, blend, &(float){1})
                 : pose_blend(ball->previous, ball->pose, blend);
}

const char *sim_event_name(EventType type) {
#define EVENT_NAME(constant, name) name,
    static const char *const NAMES[] = {EVENT_TABLE(EVENT_NAME)};
    return NAMES[type];
}
