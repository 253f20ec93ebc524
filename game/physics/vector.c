#include "physics/vector.h"

Bounds bounds_empty(void) {
    return (Bounds){v3(FLT_MAX, FLT_MAX, FLT_MAX), v3(-FLT_MAX, -FLT_MAX, -FLT_MAX)};
}

Bounds bounds_around(vec3s centre, vec3s half_size) {
    return (Bounds){glms_vec3_sub(centre, half_size), glms_vec3_add(centre, half_size)};
}

Bounds bounds_including(Bounds bounds, vec3s point) {
    return bounds_merged(bounds, (Bounds){point, point});
}

Bounds bounds_merged(Bounds a, Bounds b) {
    return (Bounds){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

Bounds bounds_grown(Bounds bounds, float margin) {
    return (Bounds){glms_vec3_subs(bounds.min, margin), glms_vec3_adds(bounds.max, margin)};
}

Bounds bounds_posed(Bounds bounds, Pose pose) {
    mat3s axes = glms_quat_mat3(pose.rotation);
    vec3s size = bounds_size(bounds), half_size = V3_ZERO;
    for (int axis = 0; axis < 3; axis++)
        half_size = v3_along(half_size, glms_vec3_abs(axes.col[axis]), size.raw[axis] / 2);
    return bounds_around(pose_apply(pose, bounds_centre(bounds)), half_size);
}

vec3s bounds_centre(Bounds bounds) {
    return glms_vec3_center(bounds.min, bounds.max);
}

vec3s bounds_size(Bounds bounds) {
    return glms_vec3_sub(bounds.max, bounds.min);
}
