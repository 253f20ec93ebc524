#include "level/animation/clip.h"

// Over this cosine, the sines that a slerp divides by are too small, and a straight line will do.
static const float NEARLY_ALIKE = 0.9999f;

// cglm's own takes the long way between a nearly equal pair of opposite sign.
static vec4s slerp(vec4s from, vec4s to, float share) {
    float cosine = glms_vec4_dot(from, to), sign = cosine < 0 ? -1 : 1;
    float of_from = 1 - share, of_to = share;
    if (fabsf(cosine) < NEARLY_ALIKE) {
        float angle_rad = acosf(fabsf(cosine));
        of_from = sinf(of_from * angle_rad);
        of_to = sinf(of_to * angle_rad);
    }
    return glms_vec4_normalize(
        glms_vec4_add(glms_vec4_scale(from, of_from), glms_vec4_scale(to, sign * of_to)));
}

static vec4s vector_of(versors q) {
    return (vec4s){{q.x, q.y, q.z, q.w}};
}

static versors rotation_of(vec4s v) {
    return glms_quat_init(v.x, v.y, v.z, v.w);
}

static vec4s sample(const Keyframes *keys, float time_s, bool is_rotation) {
    int before = 0, after = keys->count - 1;
    if (time_s >= keys->times_s[after])
        return keys->values[after];
    if (time_s <= keys->times_s[before])
        return keys->values[before];
    while (after - before > 1) {
        int middle = before + (after - before) / 2;
        *(keys->times_s[middle] <= time_s ? &before : &after) = middle;
    }
    float share = (time_s - keys->times_s[before]) / (keys->times_s[after] - keys->times_s[before]);
    return is_rotation ? slerp(keys->values[before], keys->values[after], share)
                       : glms_vec4_lerp(keys->values[before], keys->values[after], share);
}

Transform channel_sample(const Channel *channel, Transform rest, float time_s) {
    if (channel->rotation.count > 0)
        rest.rotation = rotation_of(sample(&channel->rotation, time_s, true));
    if (channel->translation.count > 0)
        rest.translation = glms_vec3(sample(&channel->translation, time_s, false));
    if (channel->scale.count > 0)
        rest.scale = glms_vec3(sample(&channel->scale, time_s, false));
    return rest;
}

Transform transform_blend(Transform from, Transform to, float share) {
    return (Transform){rotation_of(slerp(vector_of(from.rotation), vector_of(to.rotation), share)),
                       glms_vec3_lerp(from.translation, to.translation, share),
                       glms_vec3_lerp(from.scale, to.scale, share)};
}

mat4s transform_matrix(Transform transform) {
    mat4s matrix = glms_scale(glms_quat_mat4(transform.rotation), transform.scale);
    matrix.col[3] = glms_vec4(transform.translation, 1);
    return matrix;
}
