#include "level/animation/posture.h"

#include "core/memory.h"
#include "level/animation/clip.h"

#include <string.h>

static void assign_sets(const Rig *rig, int *set_of) {
    for (int bone = 0; bone < rig->bone_count; bone++)
        set_of[bone] = RIG_WHOLE_BODY;
    for (int set = 0; set < rig->set_count && set < RIG_MOST_SETS; set++) {
        for (int i = 0; i < rig->sets[set].root_count; i++)
            set_of[rig->sets[set].roots[i]] = set;
    }
    for (int bone = 0; bone < rig->bone_count; bone++) {
        if (set_of[bone] == RIG_WHOLE_BODY && rig->bones[bone].parent != RIG_NO_BONE)
            set_of[bone] = set_of[rig->bones[bone].parent];
    }
}

// The inverse's transpose but for a positive factor, so a matrix that flattens things has one too.
static mat3s normal_matrix(mat3s m) {
    mat3s cofactors;
    for (int i = 0; i < 3; i++)
        cofactors.col[i] = glms_vec3_cross(m.col[(i + 1) % 3], m.col[(i + 2) % 3]);
    return glms_mat3_scale(cofactors, glms_vec3_dot(m.col[0], cofactors.col[0]) < 0 ? -1 : 1);
}

// Takes directions back through `m`, at some other length.
static mat3s undoing(mat4s m) {
    return glms_mat3_transpose(normal_matrix(glms_mat4_pick3(m)));
}

void posture_init(Posture *posture, const Rig *rig) {
    size_t count = (size_t)rig->bone_count;
    *posture = (Posture){.rig = rig,
                         .bones = memory_zeroed(count, sizeof(mat4s)),
                         .palette = memory_zeroed((size_t)rig->joint_count, sizeof(mat4s)),
                         .set_of = memory_zeroed(count, sizeof(int)),
                         .to_resting_bone = memory_zeroed(count, sizeof(mat3s)),
                         .local = memory_zeroed(count, sizeof(Transform)),
                         .body = memory_zeroed(count, sizeof(Transform)),
                         .sampled = memory_zeroed(count, sizeof(Transform))};
    assign_sets(rig, posture->set_of);
    posture_update(posture, &(Animator){0}, 0);
    for (int bone = 0; bone < rig->bone_count; bone++)
        posture->to_resting_bone[bone] = undoing(posture->bones[bone]);
}

void posture_destroy(Posture *posture) {
    free(posture->bones);
    free(posture->palette);
    free(posture->set_of);
    free(posture->to_resting_bone);
    free(posture->local);
    free(posture->body);
    free(posture->sampled);
}

// The body's clips are worked out for every bone, since any set may be following them.
static bool moves(const Posture *posture, int set, int bone) {
    return set == RIG_WHOLE_BODY || posture->set_of[bone] == set;
}

static void sample(Posture *posture, int set, const Playing *playing, double now_s) {
    const Rig *rig = posture->rig;
    bool has_clip = playing->cue.clip >= 0 && playing->cue.clip < rig->clip_count;
    bool follows_body = !has_clip && set != RIG_WHOLE_BODY;
    for (int bone = 0; bone < rig->bone_count; bone++)
        posture->sampled[bone] = follows_body ? posture->body[bone] : rig->bones[bone].rest;
    if (!has_clip)
        return;
    const Clip *clip = &rig->clips[playing->cue.clip];
    float time_s = playing_time_s(playing, rig, now_s);
    for (const Channel *c = clip->channels; c < clip->channels + clip->channel_count; c++) {
        if (moves(posture, set, c->bone))
            posture->sampled[c->bone] = channel_sample(c, posture->sampled[c->bone], time_s);
    }
}

// Each clip fades in over the mix of those before it, so an interrupted fade makes no jump.
static void play_track(Posture *posture, int set, const Track *track, double now_s) {
    int first = track->count > 0 ? track->count - 1 : 0;
    while (first > 0 && playing_share(&track->playing[first], now_s) < 1)
        first--;
    for (int i = first; i < track->count; i++) {
        float share = playing_share(&track->playing[i], now_s);
        sample(posture, set, &track->playing[i], now_s);
        for (int bone = 0; bone < posture->rig->bone_count; bone++) {
            Transform *local = &posture->local[bone], sampled = posture->sampled[bone];
            if (moves(posture, set, bone))
                *local = share < 1 ? transform_blend(*local, sampled, share) : sampled;
        }
    }
}

// Swings the bone about its own origin, in the kind's frame, whatever scale is above it.
static void turn_bone(Posture *posture, const BoneTurn *turn) {
    mat4s *bone = &posture->bones[turn->bone];
    vec4s origin = bone->col[3];
    vec3s own = glms_mat3_mulv(posture->to_resting_bone[turn->bone], turn->forward);
    vec3s facing =
        glms_vec3_normalize(glms_mat4_mulv3(*bone, glms_vec3_divs(own, glms_vec3_norm(own)), 0));
    vec3s wanted = glms_vec3_normalize(glms_vec3_sub(turn->target, glms_vec3(origin)));
    vec3s axis = glms_vec3_cross(facing, wanted);
    float angle_rad = atan2f(glms_vec3_norm(axis), glms_vec3_dot(facing, wanted));
    if (!(angle_rad > 0) || glms_vec3_norm2(facing) * glms_vec3_norm2(wanted) == 0)
        return;
    if (glms_vec3_norm(axis) < 1e-5f) // straight behind: over the shoulder, where it has one
        axis = v3_in_plane(fabsf(facing.y) < 0.9f ? V3_UP : v3(1, 0, 0), facing);
    *bone = glms_mat4_mul(glms_rotate_make(fminf(angle_rad, turn->most_rad), axis), *bone);
    bone->col[3] = origin;
}

void posture_update(Posture *posture, const Animator *animator, double now_s) {
    const Rig *rig = posture->rig;
    for (int bone = 0; bone < rig->bone_count; bone++)
        posture->local[bone] = rig->bones[bone].rest;
    play_track(posture, RIG_WHOLE_BODY, &animator->body, now_s);
    memcpy(posture->body, posture->local, (size_t)rig->bone_count * sizeof(Transform));
    for (int set = 0; set < rig->set_count && set < RIG_MOST_SETS; set++)
        play_track(posture, set, &animator->sets[set], now_s);

    int turn = 0;
    for (int bone = 0; bone < rig->bone_count; bone++) {
        int parent = rig->bones[bone].parent;
        posture->bones[bone] =
            glms_mat4_mul(parent == RIG_NO_BONE ? rig->root : posture->bones[parent],
                          transform_matrix(posture->local[bone]));
        if (turn < animator->turn_count && animator->turns[turn].bone == bone)
            turn_bone(posture, &animator->turns[turn++]);
    }
    for (int joint = 0; joint < rig->joint_count; joint++)
        posture->palette[joint] =
            glms_mat4_mul(posture->bones[rig->joints[joint].bone], rig->joints[joint].inverse_bind);
}

static mat4s weighted_matrix(const Posture *posture, const Skinning *skinning) {
    mat4s sum = GLMS_MAT4_ZERO_INIT;
    for (int i = 0; i < RIG_MOST_WEIGHTS; i++) {
        for (int column = 0; column < 4 && skinning->weights[i] > 0; column++)
            sum.col[column] = glms_vec4_muladds(posture->palette[skinning->joints[i]].col[column],
                                                skinning->weights[i], sum.col[column]);
    }
    return sum;
}

vec3s posture_skin_point(const Posture *posture, const Skinning *skinning, vec3s point) {
    return glms_mat4_mulv3(weighted_matrix(posture, skinning), point, 1);
}

vec3s posture_skin_normal(const Posture *posture, const Skinning *skinning, vec3s normal) {
    normal =
        glms_mat3_mulv(normal_matrix(glms_mat4_pick3(weighted_matrix(posture, skinning))), normal);
    // cglm's own normalising gives up on short vectors, as a model in millimetres has here.
    return glms_vec3_divs(normal, fmaxf(glms_vec3_norm(normal), FLT_MIN));
}
