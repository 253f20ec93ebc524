#include "finger.h"

void finger_touch(WireInput *input, float x, float y) {
    if (!input->touching) {
        input->touching = true;
        input->stroke++;
        input->touch_start[0] = x;
        input->touch_start[1] = y;
    }
    input->touch[0] = x;
    input->touch[1] = y;
}

void finger_lift(WireInput *input) {
    input->touching = false;
}
