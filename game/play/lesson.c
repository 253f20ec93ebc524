#include "play/lesson.h"

// A tremor or a brushed screen is not learning.
static const struct {
    float lasts_s, least_push, enough_roll_s, enough_look_deg;
} TUNING = {10, 0.3f, 1.2f, 25};

void lesson_watch(Lesson *lesson, Input input) {
    const float tick_s = 1.0f / SIM_TICK_HZ;
    lesson->taught_s += tick_s;
    lesson->rolled_s += glms_vec2_norm(input_move(input)) > TUNING.least_push ? tick_s : 0;
    lesson->looked_deg += hypotf(input.turn_right, input.look_up) / 100;
}

bool lesson_teaches_roll(const Lesson *lesson) {
    return lesson->taught_s < TUNING.lasts_s && lesson->rolled_s < TUNING.enough_roll_s;
}

bool lesson_teaches_look(const Lesson *lesson) {
    return lesson->taught_s < TUNING.lasts_s && lesson->looked_deg < TUNING.enough_look_deg;
}
