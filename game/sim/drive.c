#include "sim/drive.h"

#include "sim/ball.h"
#include "sim/elements.h"
#include "sim/rovers.h"
#include "sim/surfaces.h"
#include "sim/surroundings.h"

static const int HOP_TICKS = SIM_TICK_HZ / 6; // off the ground for less than this is still rolling
static const float DASH_RESPONSE_S = 0.08f, SPIN_RESPONSE_S = 0.03f;
static const float FIRM_PUSH = 0.25f, STALLED_SPEED = 0.15f;
static const float LEAVING_HOPS = 1.05f;
static const float LEAST_GRIP = 0.08f, MOST_GRIP = 2; // so that no ice can strand the ball
static const float MOST_UPHILL_LOSS = 0.75f;          // of the speed that is wanted
static const float FREE_PULL = 5.0f / 7,
                   FREE_ROLLING_S = 2.5f; // a solid sphere's, rolling by itself

bool drive_is_dashing(const Sim *sim, const Drive *drive) {
    return drive->dash_ticks > tuning_ticks(sim->tuning.dash_rest_s);
}

static void take_presses(Sim *sim, Ball *ball, Input input) {
    Drive *drive = &ball->drive;
    drive->dash_ticks -= drive->dash_ticks > 0;
    drive->quick_turn_ticks -= drive->quick_turn_ticks > 0;
    drive->reeling_ticks -= drive->reeling_ticks > 0;
    if ((input.buttons & INPUT_QUICK_TURN) && drive->quick_turn_ticks == 0) {
        drive->quick_turn_ticks = tuning_ticks(sim->tuning.quick_turn_s);
        drive->dash_ticks = 0;
        sim_emit(sim, EVENT_TURN, ball, NO_PROP);
    }
    if ((input.buttons & INPUT_DASH) && drive->dash_ticks == 0 && drive->quick_turn_ticks == 0) {
        drive->dash_ticks =
            tuning_ticks(sim->tuning.dash_s) + tuning_ticks(sim->tuning.dash_rest_s);
        sim_emit(sim, EVENT_DASH, ball, NO_PROP);
    }
}

// Level, and in top speeds.
static vec3s wanted_motion(const Sim *sim, const Ball *ball, Input input) {
    vec2s move = input_move(input);
    if (ball->drive.quick_turn_ticks > 0)
        return V3_ZERO;
    if (drive_is_dashing(sim, &ball->drive)) {
        move = glms_vec2_norm(move) > FIRM_PUSH ? glms_vec2_normalize(move) : (vec2s){{0, 1}};
        move = glms_vec2_scale(move, sim->tuning.dash_speed);
    }
    float heading = ball->camera.heading_rad;
    return v3_along(glms_vec3_scale(heading_right(heading), move.x), heading_forward(heading),
                    move.y);
}

// What the ball stands on, if anything. One that is leaving the ground, off a lip or in a bounce,
// stands on nothing however near that is.
static const Hit *find_support(const Sim *sim, const Ball *ball) {
    const Surroundings *around = &ball->surroundings;
    const Drive *drive = &ball->drive;
    if (drive->vault_radius_m > 0 && around->has_floor)
        return &around->floor;
    if (!around->on_ground)
        return NULL;
    vec3s ground = surfaces_velocity(sim, &around->ground, ball->volume_m3);
    float leaving = fminf(
        glms_vec3_dot(glms_vec3_sub(drive->sent, ground), around->ground.normal),
        glms_vec3_dot(glms_vec3_sub(physics_body_velocity(sim->physics, ball->body).linear, ground),
                      around->ground.normal));
    return drive->climbing ||
                   leaving <= LEAVING_HOPS * sim->tuning.hop_speed * ball_top_speed(sim, ball)
               ? &around->ground
               : NULL;
}

static void note_ground(Sim *sim, Ball *ball, const Hit *support, vec3s wanted) {
    Drive *drive = &ball->drive;
    drive->air_ticks = support ? 0 : drive->air_ticks + 1;
    if (support) {
        drive->ground_normal = support == &ball->surroundings.ground
                                   ? surroundings_footing(sim, ball, wanted)
                                   : support->normal;
        drive->ground_y = support->point.y;
        drive->carried = surfaces_velocity(sim, support, ball->volume_m3);
    } else {
        drive->ground_normal = V3_UP;
        drive->ground_y = fminf(drive->ground_y, ball->pose.position.y - ball->radius_m);
        drive->carried = v3_flat(drive->carried);
    }
}

// The same bearing and speed, tilted to lie along the ground.
static vec3s along_ground(vec3s level, vec3s normal) {
    vec3s tilted = v3(level.x, -glms_vec3_dot(level, normal) / normal.y, level.z);
    return glms_vec3_scale_as(tilted, glms_vec3_norm(level));
}

static float gaining_s(const Sim *sim, const Ball *ball) {
    return drive_is_dashing(sim, &ball->drive)
               ? DASH_RESPONSE_S
               : sim->tuning.accelerate_s / elements_traits(ball)->acceleration;
}

// Speed that is wanted builds up slowly enough to feel heavy; speed that is not goes quickly, so
// that the ball turns and stops where the player means it to.
static vec3s approach(const Sim *sim, const Ball *ball, vec3s now, vec3s wanted, float grip) {
    const Tuning *tuning = &sim->tuning;
    vec3s direction = glms_vec3_normalize(wanted), gap = glms_vec3_sub(wanted, now);
    float short_by = fmaxf(glms_vec3_dot(gap, direction), 0);
    vec3s unwanted = v3_along(gap, direction, -short_by);

    now = v3_along(now, direction, short_by * grip * tuning_ease(gaining_s(sim, ball)));
    grip *= elements_traits(ball)->grip;
    now = v3_along(now, unwanted, grip * tuning_ease(tuning->steer_s));
    if (ball->drive.pushing)
        return now;
    float braking = grip * tuning->brake * ball_top_speed(sim, ball) * SIM_TICK_S;
    return glms_vec3_sub(now, v3_at_most(now, braking));
}

// One tick's effect of the player and of the ground, on the ball's velocity along that ground.
typedef struct {
    vec3s across;
    vec3s pull; // that the ball is to feel of the slope in the coming step
} Rolling;

// Going up costs a share of the speed, and never all of it. Going down gives speed, which the ball
// keeps for a while, on the flat and in the air too.
static Rolling roll_pushed(const Sim *sim, Ball *ball, vec3s across, vec3s wanted, vec3s downhill,
                           float grip) {
    const Tuning *tuning = &sim->tuning;
    Drive *drive = &ball->drive;
    vec3s direction = glms_vec3_normalize(wanted);
    float speed = glms_vec3_norm(wanted), top_speed = ball_top_speed(sim, ball);
    drive->coast = glm_clamp(glms_vec3_dot(across, direction) - speed, 0, drive->coast);
    across = approach(sim, ball, across, v3_along(wanted, direction, drive->coast), grip);
    float lost = drive->coast * tuning_ease(tuning->coast_s);
    vec3s pull = glms_vec3_scale(downhill, glm_lerp(1, tuning->slope_pull, fminf(grip, 1)));
    float along = glms_vec3_dot(pull, direction);
    drive->coast += fmaxf(along, 0) - lost;
    float most_drag = MOST_UPHILL_LOSS * top_speed * tuning_ease(gaining_s(sim, ball));
    if (along < 0 && grip >= 1)
        pull = v3_along(pull, direction,
                        -along - fminf(-along, most_drag) * fminf(speed / top_speed, 1));
    return (Rolling){v3_along(across, direction, -lost), pull};
}

// On a gentle slope it stops and stays. On a steeper one it rolls away.
static Rolling roll_idle(const Sim *sim, Ball *ball, vec3s across, vec3s downhill, float grip) {
    Drive *drive = &ball->drive;
    drive->coast = 0;
    if (drive->ground_normal.y >= cosf(glm_rad(sim->tuning.park_deg * grip)) ||
        drive->air_ticks > 0)
        return (Rolling){approach(sim, ball, across, V3_ZERO, grip), V3_ZERO};
    across = glms_vec3_scale(across, 1 - fminf(grip, 1) * tuning_ease(FREE_ROLLING_S));
    // Feeling less than the whole pull on the way up would give it energy.
    return (Rolling){
        across, glms_vec3_scale(downhill, glms_vec3_dot(across, downhill) > 0 ? FREE_PULL : 1)};
}

// The obstacle that the ball is pushing hardest against, of those that it could get on top of.
static const Hit *find_ledge(Sim *sim, const Ball *ball, vec3s wanted, float *height_m) {
    const Hit *ledge = NULL;
    float hardest = FIRM_PUSH;
    for (int i = 0; i < ball->surroundings.obstacle_count; i++) {
        const Hit *obstacle = &ball->surroundings.obstacles[i];
        float push = -glms_vec3_dot(wanted, glms_vec3_normalize(v3_flat(obstacle->normal)));
        if (push <= hardest || !(ball->drive.climbing || surroundings_touches(sim, ball, obstacle)))
            continue;
        float step_m = surroundings_step_height(sim, ball, obstacle);
        if (isfinite(step_m)) {
            ledge = obstacle;
            hardest = push;
            *height_m = step_m;
        }
    }
    return ledge;
}

// A low step is taken at once, and a high one after a short push. A prop is climbed only once it
// has refused to move.
static const Hit *choose_climb(Sim *sim, Ball *ball, vec3s wanted, bool *is_step) {
    const Tuning *tuning = &sim->tuning;
    Drive *drive = &ball->drive;
    float height_m = 0;
    const Hit *ledge = find_ledge(sim, ball, wanted, &height_m);
    bool is_prop = ledge && ledge->layer == PHYSICS_LOOSE && !rovers_is_platform(sim, ledge->tag);
    bool gives_way = is_prop && !drive->climbing &&
                     -glms_vec3_dot(ball->velocity, v3_flat(ledge->normal)) >
                         STALLED_SPEED * ball_top_speed(sim, ball);
    drive->push_ticks = ledge && !gives_way ? drive->push_ticks + 1 : 0;
    bool is_low = !is_prop && height_m <= tuning->step_d * 2 * ball->radius_m;
    *is_step = is_low;
    float wait_s = is_prop ? tuning->climb_prop_after_s : is_low ? 0 : tuning->climb_after_s;
    drive->climbing = drive->push_ticks > tuning_ticks(wait_s);
    return drive->climbing ? ledge : NULL;
}

// A low step turns the ball upward and carries its weight, where a collision and the climb would
// take most of its speed.
static vec3s deflect_upward(const Hit *step, vec3s velocity, float fall) {
    vec3s upward = glms_vec3_normalize(v3_in_plane(V3_UP, step->normal));
    velocity = v3_along(velocity, upward, fall * upward.y);
    float into = -glms_vec3_dot(velocity, step->normal), up = glms_vec3_dot(velocity, upward);
    return into > 0 && up > 0
               ? v3_along(v3_along(velocity, step->normal, into), upward, hypotf(into, up) - up)
               : velocity;
}

static vec3s climb(const Sim *sim, const Ball *ball, const Hit *ledge, vec3s wanted,
                   vec3s velocity) {
    vec3s upward = glms_vec3_normalize(v3_in_plane(V3_UP, ledge->normal));
    float speed = sim->tuning.climb_speed * ball_top_speed(sim, ball) *
                  glm_clamp(glms_vec3_norm(wanted), 0.5f, 1);
    return v3_along(velocity, upward, fmaxf(speed - glms_vec3_dot(velocity, upward), 0));
}

static float grip_on(const Sim *sim, const Drive *drive, const Hit *support, bool rolling) {
    float grip =
        support ? glm_clamp(surfaces_traits(sim, support)->friction, LEAST_GRIP, MOST_GRIP) : 1;
    return rolling && drive->reeling_ticks == 0 ? grip : fminf(grip, sim->tuning.air_control);
}

// It works in the frame of the ground, which may be moving.
void drive_steer(Sim *sim, Ball *ball, Input input) {
    const Tuning *tuning = &sim->tuning;
    Drive *drive = &ball->drive;
    take_presses(sim, ball, input);
    vec3s wanted = wanted_motion(sim, ball, input);
    const Hit *support = find_support(sim, ball);
    note_ground(sim, ball, support, wanted);
    vec3s normal = drive->ground_normal;
    drive->pushing = glms_vec3_norm2(wanted) > 0;
    bool is_step = false, is_vaulting = drive->vault_radius_m > 0;
    const Hit *ledge = choose_climb(sim, ball, wanted, &is_step);

    float top_speed = ball_top_speed(sim, ball), fall = ball_gravity(sim, ball) * SIM_TICK_S;
    bool is_rolling = drive->air_ticks < HOP_TICKS || ledge;
    float grip = grip_on(sim, drive, support, is_rolling);
    Velocity velocity = physics_body_velocity(sim->physics, ball->body);
    vec3s own = glms_vec3_sub(velocity.linear, drive->carried);
    vec3s downhill = v3_in_plane(v3(0, -fall, 0), normal); // what the coming step will add
    vec3s aim = along_ground(
        glms_vec3_scale(wanted, top_speed * (drive->vault_rising ? tuning->vault_speed : 1)),
        normal);
    Rolling rolling = drive->pushing
                          ? roll_pushed(sim, ball, v3_in_plane(own, normal), aim, downhill, grip)
                          : roll_idle(sim, ball, v3_in_plane(own, normal), downhill, grip);
    drive->parked =
        support && !is_vaulting && !drive->pushing && glms_vec3_norm2(rolling.pull) == 0 &&
        glms_vec3_norm(rolling.across) < tuning->park_speed * top_speed * fminf(grip, 1);

    float rising = glms_vec3_dot(own, normal);
    if (support && !ledge && !is_vaulting)
        rising = fminf(rising, tuning->hop_speed * top_speed);
    own = v3_along(drive->parked ? V3_ZERO : rolling.across, normal, rising);
    if (ledge && is_step)
        own = deflect_upward(ledge, own, fall);
    if (ledge)
        own = climb(sim, ball, ledge, wanted, own);

    if (drive->parked) {
        velocity.angular = V3_ZERO;
    } else if (is_rolling) {
        vec3s roll = glms_vec3_divs(glms_vec3_cross(ledge ? ledge->normal : normal, own),
                                    fmaxf(ball->radius_m, drive->vault_radius_m));
        velocity.angular = glms_vec3_lerp(velocity.angular, roll, tuning_ease(SPIN_RESPONSE_S));
    }
    // A parked ball is held by friction.
    if (!drive->parked)
        own = glms_vec3_add(own, glms_vec3_sub(rolling.pull, downhill));
    velocity.linear = glms_vec3_add(own, drive->carried);
    physics_body_set_velocity(sim->physics, ball->body, velocity);
}

void drive_note_velocity(const Sim *sim, Ball *ball) {
    ball->drive.sent = physics_body_velocity(sim->physics, ball->body).linear;
}
