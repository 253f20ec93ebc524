#include "controls/handset.h"

static const double SILENT_S = 0.4;
static const vec2s FULL_DRAG_DEG = {{180, -70}}; // across the screen, and down it

bool handset_pressed(const Handset *handset, WireButton button) {
    return handset->pressed >> button & 1;
}

static vec2s drag_since(const WireInput *last, const WireInput *input) {
    const float *from = input->stroke == last->stroke ? last->touch : input->touch_start;
    return glms_vec2_mul((vec2s){{input->touch[0] - from[0], input->touch[1] - from[1]}},
                         FULL_DRAG_DEG);
}

Intent handset_read(Handset *handset, const WireInput *input, HandsetTiming timing) {
    // What a phone did before it had the ball is not done now.
    if (!handset->known)
        handset->last = *input;
    handset->known = true;
    handset->pressed = 0;
    for (int button = 0; button < WIRE_BUTTON_COUNT; button++)
        handset->pressed |= (unsigned)(input->presses[button] != handset->last.presses[button])
                            << button;
    Intent intent = {.look_deg = drag_since(&handset->last, input)};
    handset->last = *input;
    if (timing.silent_s > SILENT_S) {
        handset->pressed = 0;
        return (Intent){.silent = true};
    }

    if (input->has_accel)
        tilt_update(&handset->tilt, v3(input->accel[0], input->accel[1], input->accel[2]),
                    timing.elapsed_s, timing.settling);
    else
        handset->tilt = (Tilt){0}; // a change back to tilt takes a new grip
    if (handset_pressed(handset, WIRE_BUTTON_RECENTRE))
        tilt_recentre(&handset->tilt);
    intent.move =
        input->has_stick ? (vec2s){{input->stick[0], input->stick[1]}} : tilt_move(&handset->tilt);
    intent.buttons = (handset_pressed(handset, WIRE_BUTTON_DASH) ? INPUT_DASH : 0) |
                     (handset_pressed(handset, WIRE_BUTTON_TURN) ? INPUT_QUICK_TURN : 0) |
                     (handset_pressed(handset, WIRE_BUTTON_VIEW) ? INPUT_VIEW : 0) |
                     (input->touching ? INPUT_LOOKING : 0);
    return intent;
}
