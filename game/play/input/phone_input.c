#include "play/input/phone_input.h"

static const double SILENT_S = 0.4;
static const vec2s FULL_DRAG_DEG = {{180, -70}}; // across the screen, and down it

bool phone_input_pressed(const PhoneInput *phone_input, WireButton button) {
    return phone_input->pressed >> button & 1;
}

static vec2s drag_since(const WireInput *last, const WireInput *input) {
    const float *from = input->stroke == last->stroke ? last->touch : input->touch_start;
    return glms_vec2_mul((vec2s){{input->touch[0] - from[0], input->touch[1] - from[1]}},
                         FULL_DRAG_DEG);
}

Intent phone_input_read(PhoneInput *phone_input, const WireInput *input, PhoneInputTiming timing) {
    // What a phone did before it had the ball is not done now.
    if (!phone_input->known)
        phone_input->last = *input;
    phone_input->known = true;
    phone_input->pressed = 0;
    for (int button = 0; button < WIRE_BUTTON_COUNT; button++)
        phone_input->pressed |=
            (unsigned)(input->presses[button] != phone_input->last.presses[button]) << button;
    Intent intent = {.look_deg = drag_since(&phone_input->last, input)};
    phone_input->last = *input;
    if (timing.silent_s > SILENT_S) {
        phone_input->pressed = 0;
        return (Intent){.silent = true};
    }

    intent.move = tilt_follow(&phone_input->tilt, input, timing.elapsed_s, timing.settling,
                              phone_input_pressed(phone_input, WIRE_BUTTON_RECENTRE));
    intent.buttons = (phone_input_pressed(phone_input, WIRE_BUTTON_DASH) ? INPUT_DASH : 0) |
                     (phone_input_pressed(phone_input, WIRE_BUTTON_TURN) ? INPUT_QUICK_TURN : 0) |
                     (phone_input_pressed(phone_input, WIRE_BUTTON_VIEW) ? INPUT_VIEW : 0) |
                     (input->touching ? INPUT_LOOKING : 0);
    return intent;
}
