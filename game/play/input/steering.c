#include "play/input/steering.h"

static const float DELIBERATE_CHANGE = 0.2f, KEENER = 1.5f;

// A drag arrives in lumps, at the phone's rate; paying it out over a few ticks hides that.
static const float DRAG_SHARE_A_TICK = 0.4f, LEAST_DRAG_DEG = 0.1f;

static void choose_owner(Steering *steering, Device device, vec2s move) {
    bool changed = glms_vec2_distance(move, steering->noticed[device]) > DELIBERATE_CHANGE;
    bool deliberate = changed && glms_vec2_norm(move) > DELIBERATE_CHANGE;
    if (changed)
        steering->noticed[device] = move;
    // While there is nobody to take the ball from, the gentlest push will do.
    if (deliberate || (!steering->claimed && glms_vec2_norm(move) > 0))
        steering->owner = device;
    steering->claimed |= deliberate;
}

// A full push is still a full one, so top speed is the same for everyone.
static Intent felt(Feel feel, Intent intent) {
    float push = glms_vec2_norm(intent.move), gain = powf(KEENER, (float)feel.keenness);
    if (feel.keenness != 0 && push > 0 && push < 1)
        intent.move = glms_vec2_scale(
            intent.move, (feel.keenness > 0 ? fminf(gain * push, 1) : powf(push, KEENER)) / push);
    intent.move.y *= feel.inverts_roll ? -1 : 1;
    vec2s look = {{feel.inverts_turn ? -gain : gain, feel.inverts_pitch ? -gain : gain}};
    intent.look_rate = glms_vec2_mul(intent.look_rate, look);
    intent.look_deg = glms_vec2_mul(intent.look_deg, look);
    return intent;
}

void steering_offer(Steering *steering, Device device, Intent intent) {
    intent = felt(steering->feel, intent);
    if (!intent.silent)
        choose_owner(steering, device, intent.move);
    steering->intents[device] = intent;
    steering->look_owed_deg = glms_vec2_add(steering->look_owed_deg, intent.look_deg);
    steering_press(steering, intent.buttons);
}

void steering_press(Steering *steering, uint8_t buttons) {
    steering->presses_owed |= buttons & ~INPUT_LOOKING;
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
