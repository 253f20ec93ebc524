// Notices when a ball is trying and getting nowhere: wedged, circling its target, or failing the
// same route again and again.
#pragma once

#include "planner/paths/guide.h"

typedef struct {
    float stalled_s, circling_s, chasing_s;
} Patience;

// Starts zeroed. It counts only the ticks on which the ball is being pushed.
typedef struct {
    vec3s stalled_at;
    int stalled_ticks;
    int target;
    int circling_ticks, chasing_ticks;
} Struggle;

// Once a tick. It starts afresh after it has said yes.
bool struggle_is_in_vain(Struggle *struggle, const Ball *ball, const Guide *guide,
                         Patience patience);
