#include "sim/pusher.h"

#include "sim/ball.h"

static const float TURN_S = 0.14f, STILL_PACE = 0.06f, STRIDES_A_SECOND = 3.2f, CHEER_EVERY_S = 5;

void pusher_follow(const Sim *sim, Ball *ball) {
    Pusher *pusher = &ball->pusher;
    vec3s motion = v3_flat(glms_vec3_sub(ball->velocity, ball->drive.carried));
    pusher->previous_heading_rad = pusher->heading_rad;
    pusher->previous_strides = pusher->strides;
    pusher->pace = glms_vec3_norm(motion) / ball_top_speed(sim, ball);
    bool is_idle = !ball->drive.pushing && pusher->pace < STILL_PACE;
    // A rebound must not send it running round to the far side.
    bool goes_round = pusher->pace > 3 * STILL_PACE && ball->drive.bump_ticks == 0;
    float wanted_rad = goes_round ? heading_of(motion)
                       : is_idle  ? ball->camera.heading_rad
                                  : pusher->heading_rad;
    float turn_rad = remainderf(wanted_rad - pusher->heading_rad, 2 * GLM_PIf) *
                     tuning_ease(is_idle ? 4 * TURN_S : TURN_S);
    pusher->heading_rad += turn_rad;
    pusher->strides +=
        is_idle ? 0 : STRIDES_A_SECOND * sqrtf(fmaxf(pusher->pace, 0.3f)) * SIM_TICK_S;
    if (is_idle != (pusher->idle_from >= pusher->pushes_from))
        *(is_idle ? &pusher->idle_from : &pusher->pushes_from) = sim->tick;
    LIST_EACH (event, sim->events) {
        if (event->ball != ball - sim->balls)
            continue;
        if (event->type == EVENT_BUMP)
            pusher->flinched = sim->tick;
        else if (event->type == EVENT_MILESTONE &&
                 sim->tick > pusher->cheered + tuning_ticks(CHEER_EVERY_S))
            pusher->cheered = sim->tick;
    }
}
