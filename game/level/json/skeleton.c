#include "level/json/skeleton.h"

#include "core/suggest.h"
#include "level/animation/animator.h"
#include "level/json/fields.h"
#include "platform/libc.h"

#include <string.h>

enum { MOST_KEYS = 64, MOST_CLIPS = 64, STEPS_A_KEY = 4 };

static int index_of(const Skeleton *skeleton, const char *name) {
    for (int i = 0; skeleton && i < skeleton->count; i++) {
        if (strcasecmp(skeleton->bones[i].name, name) == 0)
            return i;
    }
    return RIG_NO_BONE;
}

static int find_named(const Skeleton *skeleton, Node place, const char *name) {
    int bone = index_of(skeleton, name);
    if (bone != RIG_NO_BONE)
        return bone;
    Suggestion suggestion = {.typed = name};
    for (int i = 0; skeleton && i < skeleton->count; i++)
        suggest_consider(&suggestion, skeleton->bones[i].name);
    node_fail(place, "no bone \"%s\"%s", name,
              suggest_phrase(&suggestion, ": define it under the kind's \"bones\", parents first"));
    return SKELETON_BODY;
}

int skeleton_find(const Skeleton *skeleton, Node name) {
    return node_present(name) ? find_named(skeleton, name, node_text(name, "")) : SKELETON_BODY;
}

static bool is_left(const char *name) {
    size_t length = strlen(name);
    return length > 2 && strcasecmp(name + length - 2, ".L") == 0;
}

// A right bone is added straight after its left one.
int skeleton_opposite(const Skeleton *skeleton, int bone) {
    return bone + (bone != SKELETON_BODY && is_left(skeleton->bones[bone].name));
}

static bool add_bone(Skeleton *skeleton, Node cause, const char *name, int parent, vec3s pivot) {
    if (skeleton->count == SKELETON_MOST_BONES)
        return node_fail(cause, "goes over the limit of %d bones: use fewer", SKELETON_MOST_BONES);
    if (index_of(skeleton, name) != RIG_NO_BONE)
        return node_fail(cause, "there is a bone \"%s\" already: remove or rename this one", name);
    vec3s from_parent = parent < 0 ? pivot : glms_vec3_sub(pivot, skeleton->pivots[parent]);
    skeleton->pivots[skeleton->count] = pivot;
    skeleton->bones[skeleton->count++] =
        (Bone){name, parent, {glms_quat_identity(), from_parent, glms_vec3_one()}};
    return true;
}

static bool read_bone(Node bone, void *context) {
    Skeleton *skeleton = context;
    node_expect_keys(bone, "at parent");
    int parent = skeleton_find(skeleton, node_get(bone, "parent"));
    vec3s pivot = glms_vec3_scale(fields_vector(node_get(bone, "at"), FIELD_POSITION, V3_ZERO),
                                  skeleton->scale);
    if (!add_bone(skeleton, bone, arena_text(skeleton->arena, bone.key), parent, pivot) ||
        !is_left(bone.key))
        return node_ok(bone);
    char *right = arena_text(skeleton->arena, bone.key);
    right[strlen(right) - 1] = 'R';
    return add_bone(skeleton, bone, right, skeleton_opposite(skeleton, parent),
                    v3(-pivot.x, pivot.y, pivot.z));
}

bool skeleton_read(Skeleton *skeleton, Node bones, Arena *arena, double scale) {
    *skeleton = (Skeleton){.arena = arena, .scale = (float)scale};
    if (node_present(bones) && add_bone(skeleton, bones, "body", RIG_NO_BONE, V3_ZERO))
        node_each_member(bones, read_bone, skeleton);
    return node_ok(bones);
}

typedef struct {
    const Skeleton *skeleton;
    LIST(BoneSet) sets;
    LIST(Clip) clips;
    Channel channels[SKELETON_MOST_BONES]; // of the clip that is being read
    float duration_s;
    bool turns; // or moves
} SkeletonReader;

static bool read_set(Node names, void *context) {
    SkeletonReader *reading = context;
    Arena *arena = reading->skeleton->arena;
    if (reading->sets.count == RIG_MOST_SETS)
        return node_fail(names, "is over the limit of %d sets: join some", RIG_MOST_SETS);
    int count = fields_cycle_length(names);
    int *roots = arena_alloc(arena, (size_t)count, sizeof *roots);
    for (int i = 0; i < count; i++)
        roots[i] = skeleton_find(reading->skeleton, fields_cycle_at(names, i));
    LIST_PUSH(reading->sets, (BoneSet){arena_text(arena, names.key), roots, count});
    return node_ok(names);
}

// On a smooth loop through the keys.
static vec3s between_keys(const vec3s *keys, int count, int step) {
    int at = step / STEPS_A_KEY;
    vec3s before = keys[(at + count - 1) % count], from = keys[at % count];
    vec3s to = keys[(at + 1) % count], after = keys[(at + 2) % count], value;
    for (int i = 0; i < 3; i++)
        value.raw[i] = glm_hermite((float)(step % STEPS_A_KEY) / STEPS_A_KEY, from.raw[i],
                                   (to.raw[i] - before.raw[i]) / 2,
                                   (after.raw[i] - from.raw[i]) / 2, to.raw[i]);
    return value;
}

static bool read_keys(Node list, void *context) {
    SkeletonReader *reading = context;
    const Skeleton *skeleton = reading->skeleton;
    int bone = find_named(skeleton, list, list.key), count = node_count(list);
    if (count < 1 || count > MOST_KEYS)
        return node_fail(list, "has %d keys: give 1 to %d, such as [[20, 0, 0], [-20, 0, 0]]",
                         count, MOST_KEYS);
    vec3s keys[MOST_KEYS] = {0};
    NODE_EACH (key, list)
        keys[key.index] =
            fields_vector(key, reading->turns ? FIELD_DEGREES : FIELD_POSITION, V3_ZERO);
    int steps = count * STEPS_A_KEY;
    float *times_s = arena_alloc(skeleton->arena, (size_t)steps + 1, sizeof *times_s);
    vec4s *values = arena_alloc(skeleton->arena, (size_t)steps + 1, sizeof *values);
    for (int step = 0; step <= steps; step++) {
        vec3s value = between_keys(keys, count, step);
        times_s[step] = reading->duration_s * (float)step / (float)steps;
        if (reading->turns)
            glm_vec4_ucopy(fields_turn(value).raw, values[step].raw);
        else
            values[step] = glms_vec4(
                v3_along(skeleton->bones[bone].rest.translation, value, skeleton->scale), 0);
    }
    Channel *channel = &reading->channels[bone];
    *(reading->turns ? &channel->rotation : &channel->translation) =
        (Keyframes){times_s, values, steps + 1};
    return node_ok(list);
}

static bool read_clip(Node clip, void *context) {
    SkeletonReader *reading = context;
    Arena *arena = reading->skeleton->arena;
    if (reading->clips.count == MOST_CLIPS)
        return node_fail(clip, "is over the limit of %d clips: use fewer", MOST_CLIPS);
    node_expect_keys(clip, "seconds turn move");
    reading->duration_s = (float)node_number(node_get(clip, "seconds"), (Range){0.01, 1000}, 1);
    memset(reading->channels, 0, sizeof reading->channels);
    reading->turns = true;
    node_each_member(node_get(clip, "turn"), read_keys, reading);
    reading->turns = false;
    node_each_member(node_get(clip, "move"), read_keys, reading);
    int count = 0;
    for (int bone = 0; bone < reading->skeleton->count; bone++) {
        Channel channel = reading->channels[bone];
        channel.bone = bone;
        if (channel.rotation.count > 0 || channel.translation.count > 0)
            reading->channels[count++] = channel;
    }
    LIST_PUSH(reading->clips,
              (Clip){arena_text(arena, clip.key), reading->duration_s,
                     arena_copy(arena, reading->channels, (size_t)count, sizeof(Channel)), count});
    return node_ok(clip);
}

const Rig *skeleton_rig(const Skeleton *skeleton, Node definition, vec3s centre) {
    Arena *arena = skeleton->arena;
    SkeletonReader reading = {.skeleton = skeleton};
    node_each_member(node_get(definition, "sets"), read_set, &reading);
    node_each_member(node_get(definition, "clips"), read_clip, &reading);
    Joint *joints = arena_alloc(arena, (size_t)skeleton->count, sizeof *joints);
    for (int i = 0; i < skeleton->count; i++)
        joints[i] = (Joint){i, glms_translate_make(glms_vec3_sub(centre, skeleton->pivots[i]))};
    Rig rig = {glms_translate_make(glms_vec3_negate(centre)),
               arena_copy(arena, skeleton->bones, (size_t)skeleton->count, sizeof(Bone)),
               skeleton->count,
               joints,
               skeleton->count,
               arena_copy(arena, reading.clips.items, (size_t)reading.clips.count, sizeof(Clip)),
               reading.clips.count,
               arena_copy(arena, reading.sets.items, (size_t)reading.sets.count, sizeof(BoneSet)),
               reading.sets.count};
    LIST_FREE(reading.sets);
    LIST_FREE(reading.clips);
    return skeleton->count ? arena_copy(arena, &rig, 1, sizeof rig) : NULL;
}

// Half and half at the second bone's pivot.
float skeleton_bend(const Rig *rig, const uint8_t bones[2], vec3s point) {
    vec3s from_first = glms_mat4_mulv3(rig->joints[bones[0]].inverse_bind, point, 1);
    vec3s span =
        glms_vec3_sub(from_first, glms_mat4_mulv3(rig->joints[bones[1]].inverse_bind, point, 1));
    return glm_smoothstep(0.5f, 1.5f,
                          glms_vec3_dot(from_first, span) / fmaxf(glms_vec3_norm2(span), 1e-12f));
}
