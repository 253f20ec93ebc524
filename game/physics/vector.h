// Points, directions and poses, on cglm. Metres; Y is up; heading 0 looks along -Z, and a positive
// heading turns left.
#pragma once

#include <stdint.h>

#include "physics/maths.h"

#define CGLM_USE_ANONYMOUS_STRUCT 1 // for .x, .y and .z in C++ too
#ifdef __SSE2__
#include <cglm/struct.h>
#else
// cglm's NEON and plain code add in other orders than its SSE code, and so round differently. To
// play the same rounds, it is made to use that through SIMDe.
// NOLINTBEGIN(bugprone-reserved-identifier)
#ifdef __cplusplus
extern "C++" {
#endif
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/sse2.h>
#ifdef __cplusplus
}
#endif
#pragma push_macro("__ARM_NEON")
#undef __ARM_NEON
#define __SSE__ 1
#define __SSE2__ 1
#include <cglm/struct.h>
#undef __SSE__
#undef __SSE2__
#pragma pop_macro("__ARM_NEON")
// NOLINTEND(bugprone-reserved-identifier)
#endif

typedef struct {
    versors rotation;
    vec3s position;
} Pose;

static inline vec3s v3(float x, float y, float z) {
    vec3s v = {{x, y, z}};
    return v;
}

#define V3_ZERO v3(0, 0, 0)
#define V3_UP v3(0, 1, 0)

// from + direction * distance
static inline vec3s v3_along(vec3s from, vec3s direction, float distance) {
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

static inline vec3s v3_flat(vec3s v) {
    return v3(v.x, 0, v.z);
}

// What is left of `v` in the plane whose unit normal is given.
static inline vec3s v3_in_plane(vec3s v, vec3s normal) {
    return v3_along(v, normal, -glms_vec3_dot(v, normal));
}

static inline vec3s v3_at_most(vec3s v, float length) {
    float norm = glms_vec3_norm(v);
    return norm > length ? glms_vec3_scale(v, length / norm) : v;
}

static inline vec3s heading_forward(float heading_rad) {
    return v3(-sinf(heading_rad), 0, -cosf(heading_rad));
}

static inline vec3s heading_right(float heading_rad) {
    return v3(cosf(heading_rad), 0, -sinf(heading_rad));
}

static inline float heading_of(vec3s direction) {
    return atan2f(-direction.x, -direction.z);
}

static inline versors heading_rotation(float heading_rad) {
    return glms_quatv(heading_rad, V3_UP);
}

// The shortest turn from level ground to ground with this normal.
static inline versors slope_rotation(vec3s normal) {
    return glms_quat_normalize(glms_quat_init(normal.z, 0, -normal.x, 1 + normal.y));
}

static inline vec3s rotate_back(versors rotation, vec3s v) {
    return glms_quat_rotatev(glms_quat_conjugate(rotation), v);
}

static inline Pose pose_of(vec3s position, versors rotation) {
    Pose pose = {rotation, position};
    return pose;
}

static inline Pose pose_at(vec3s position) {
    return pose_of(position, glms_quat_identity());
}

static inline Pose pose_scaled(Pose pose, float scale) {
    return pose_of(glms_vec3_scale(pose.position, scale), pose.rotation);
}

static inline vec3s pose_apply(Pose pose, vec3s point) {
    return glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, point));
}

// Where `inner`, given in the frame of `outer`, ends up.
static inline Pose pose_combine(Pose outer, Pose inner) {
    return pose_of(pose_apply(outer, inner.position),
                   glms_quat_mul(outer.rotation, inner.rotation));
}

// For two poses a tick apart, which differ too little to need a slerp.
static inline Pose pose_blend(Pose from, Pose to, float share) {
    return pose_of(glms_vec3_lerp(from.position, to.position, share),
                   glms_quat_nlerp(from.rotation, to.rotation, share));
}

static inline Pose pose_inverse(Pose pose) {
    return pose_of(rotate_back(pose.rotation, glms_vec3_negate(pose.position)),
                   glms_quat_conjugate(pose.rotation));
}

// The shortest turn by this many radians about the vector's own direction.
static inline versors spin_rotation(vec3s radians) {
    float angle_rad = glms_vec3_norm(radians);
    vec3s axis = glms_vec3_scale(radians, angle_rad > 0 ? sinf(angle_rad / 2) / angle_rad : 0);
    return glms_quat_init(axis.x, axis.y, axis.z, cosf(angle_rad / 2));
}

static inline double sphere_volume(double diameter) {
    return GLM_PI / 6 * diameter * diameter * diameter;
}

static inline double sphere_diameter(double volume) {
    return maths_cbrt(volume * 6 / GLM_PI);
}

// sRGB.
typedef struct {
    uint8_t r, g, b, a;
} Color;

// From 0 to 255, as the eye weighs the three.
static inline int color_lightness(Color color) {
    return (299 * color.r + 587 * color.g + 114 * color.b) / 1000;
}

// Boxes along the axes.

typedef struct {
    vec3s min, max;
} Bounds;

// Holds nothing until a point is included.
Bounds bounds_empty(void);
Bounds bounds_around(vec3s centre, vec3s half_size);
Bounds bounds_including(Bounds bounds, vec3s point);
Bounds bounds_merged(Bounds a, Bounds b);
Bounds bounds_grown(Bounds bounds, float margin);

// The box that holds `bounds` once it is moved to `pose`.
Bounds bounds_posed(Bounds bounds, Pose pose);

vec3s bounds_centre(Bounds bounds);
vec3s bounds_size(Bounds bounds);
