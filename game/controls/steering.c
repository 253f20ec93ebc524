#include "controls/steering.h"

static const float DELIBERATE_CHANGE = 0.2f;

// A drag arrives in lumps, at the phone's rate; paying it out over a few ticks hides that.
static const float DRAG_SHARE_A_TICK = 0.4f, LEAST_DRAG_DEG = 0.1f;

void steering_offer(Steering *steering, Device device, Intent intent) {
    if (glms_vec2_distance(intent.move, steering->noticed[device]) > DELIBERATE_CHANGE) {
        steering->noticed[device] = intent.move;
        if (glms_vec2_norm(intent.move) > DELIBERATE_CHANGE)
            steering->owner = device;
    }
    steering->intents[device] = intent;
    steering->look_owed_deg = glms_vec2_add(steering->look_owed_deg, intent.look_deg);
    steering->presses_owed |= intent.buttons & ~INPUT_LOOKING;
}

vec2s steering_move(const Steering *steering) {
    return steering->intents[steering->owner].move;
}

Input steering_next(Steering *steering) {
    Input input = {.buttons = steering->presses_owed};
    steering->presses_owed = 0;
    input_set_move(&input, steering_move(steering));

    vec2s owed = steering->look_owed_deg;
    vec2s look =
        glms_vec2_scale(owed, glms_vec2_norm(owed) > LEAST_DRAG_DEG ? DRAG_SHARE_A_TICK : 1);
    owed = glms_vec2_sub(owed, look);
    for (const Intent *intent = steering->intents; intent < steering->intents + DEVICE_COUNT;
         intent++) {
        look = glms_vec2_add(look, input_look_step(intent->look_rate));
        input.buttons |= intent->buttons & INPUT_LOOKING;
    }
    steering->look_owed_deg = glms_vec2_add(owed, input_set_look(&input, look));
    return input;
}

void steering_discard(Steering *steering) {
    steering->look_owed_deg = glms_vec2_zero();
    steering->presses_owed = 0;
}
