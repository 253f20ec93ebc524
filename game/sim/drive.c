#include "sim/drive.h"

#include "sim/ball.h"
#include "sim/elements.h"
#include "sim/surroundings.h"

static const int HOP_TICKS = SIM_TICK_HZ / 6; // off the ground for less than this is still rolling
static const float DASH_RESPONSE_S = 0.08f, SPIN_RESPONSE_S = 0.03f;
static const float FIRM_PUSH = 0.25f, STALLED_SPEED = 0.15f;

bool drive_is_dashing(const Sim *sim, const Drive *drive) {
    return drive->dash_ticks > tuning_ticks(sim->tuning.dash_rest_s);
}

static void take_presses(Sim *sim, Ball *ball, Input input) {
    Drive *drive = &ball->drive;
    drive->dash_ticks -= drive->dash_ticks > 0;
    drive->quick_turn_ticks -= drive->quick_turn_ticks > 0;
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

static void note_ground(Sim *sim, Ball *ball, vec3s wanted) {
    const Surroundings *around = &ball->surroundings;
    Drive *drive = &ball->drive;
    drive->air_ticks = around->on_ground ? 0 : drive->air_ticks + 1;
    if (around->on_ground) {
        drive->ground_normal = surroundings_footing(sim, ball, wanted);
        drive->ground_y = around->ground.point.y;
    } else {
        drive->ground_normal = V3_UP;
        drive->ground_y = fminf(drive->ground_y, ball->pose.position.y - ball->radius_m);
    }
}

// The same bearing and speed, tilted to lie along the ground.
static vec3s along_ground(vec3s level, vec3s normal) {
    vec3s tilted = v3(level.x, -glms_vec3_dot(level, normal) / normal.y, level.z);
    return glms_vec3_scale_as(tilted, glms_vec3_norm(level));
}

// Speed that is wanted builds up slowly enough to feel heavy; speed that is not goes quickly, so
// that the ball turns and stops where the player means it to.
static vec3s approach(const Sim *sim, const Ball *ball, vec3s now, vec3s wanted, float grip) {
    const Tuning *tuning = &sim->tuning;
    vec3s direction = glms_vec3_normalize(wanted), gap = glms_vec3_sub(wanted, now);
    bool dashing = drive_is_dashing(sim, &ball->drive);
    float short_by = fmaxf(glms_vec3_dot(gap, direction), 0);
    vec3s unwanted = v3_along(gap, direction, -short_by);
    const Nature *nature = elements_nature(ball);
    float gaining_s = dashing ? DASH_RESPONSE_S : tuning->accelerate_s / nature->acceleration;
    now = v3_along(now, direction, short_by * grip * tuning_ease(gaining_s));
    grip *= nature->grip;
    now = v3_along(now, unwanted, grip * tuning_ease(tuning->steer_s));
    if (ball->drive.pushing)
        return now;
    float braking = grip * tuning->brake * ball_top_speed(sim, ball) * SIM_TICK_S;
    return glms_vec3_sub(now, v3_at_most(now, braking));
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
    bool is_prop = ledge && ledge->layer == PHYSICS_LOOSE;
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

void drive_steer(Sim *sim, Ball *ball, Input input) {
    const Tuning *tuning = &sim->tuning;
    Drive *drive = &ball->drive;
    take_presses(sim, ball, input);
    vec3s wanted = wanted_motion(sim, ball, input);
    note_ground(sim, ball, wanted);
    vec3s normal = drive->ground_normal;
    drive->pushing = glms_vec3_norm2(wanted) > 0;
    bool is_step = false;
    const Hit *ledge = choose_climb(sim, ball, wanted, &is_step);

    float top_speed = ball_top_speed(sim, ball);
    float fall = ball_gravity(sim, ball) * SIM_TICK_S;
    bool rolling = drive->air_ticks < HOP_TICKS || ledge;
    Velocity velocity = physics_body_velocity(sim->physics, ball->body);
    float rising = glms_vec3_dot(velocity.linear, normal);
    vec3s across = approach(sim, ball, v3_in_plane(velocity.linear, normal),
                            along_ground(glms_vec3_scale(wanted, top_speed), normal),
                            rolling ? 1 : tuning->air_control);
    drive->parked = ball->surroundings.on_ground && !drive->pushing &&
                    glms_vec3_norm(across) < tuning->park_speed * top_speed;
    if (drive->parked) {
        across = velocity.angular = V3_ZERO;
    } else if (ball->surroundings.on_ground) {
        // A slope neither slows the ball nor carries it off.
        across = v3_along(across, v3_in_plane(V3_UP, normal), fall);
    }
    if (ball->surroundings.on_ground && !ledge)
        rising = fminf(rising, tuning->hop_speed * top_speed);
    velocity.linear = v3_along(across, normal, rising);
    if (ledge && is_step)
        velocity.linear = deflect_upward(ledge, velocity.linear, fall);
    if (ledge)
        velocity.linear = climb(sim, ball, ledge, wanted, velocity.linear);

    if (rolling && !drive->parked) {
        vec3s roll = glms_vec3_divs(
            glms_vec3_cross(ledge ? ledge->normal : normal, velocity.linear), ball->radius_m);
        velocity.angular = glms_vec3_lerp(velocity.angular, roll, tuning_ease(SPIN_RESPONSE_S));
    }
    physics_body_set_velocity(sim->physics, ball->body, velocity);
}
