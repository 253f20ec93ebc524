// Reading a clip between its keys: rotations by slerp, the short way round, and the rest linearly.
#pragma once

#include "level/animation/rig.h"

// Before its first key and after its last, a part holds still. One with no keys is as in `rest`.
Transform channel_sample(const Channel *channel, Transform rest, float time_s);

Transform transform_blend(Transform from, Transform to, float share);
mat4s transform_matrix(Transform transform);
