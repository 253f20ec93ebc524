#include "level/model/rigging.h"

#include "core/suggest.h"
#include "level/animation/animator.h"
#include "level/model/joints.h"
#include "platform/libc.h"

#include <string.h>

static const char *const WHOLE_BODY = "body", *const USUAL_CLIP = "idle", *const NO_CLIP = "none";

typedef struct {
    Baking *baking;
    Arena *arena;
    bool *kept;      // for each of the file's bones
    bool *above_top; // these stay at rest, as the kind is in its node's own frame
    int *renumbered;
    LIST(BoneSet) sets;
    Rig rig;
    int *clips;
} Rigger;

static void keep_chain(Rigger *rigger, int bone) {
    const Bone *bones = rigger->baking->file->rig.bones;
    for (; bone >= 0 && !rigger->kept[bone]; bone = bones[bone].parent)
        rigger->kept[bone] = true;
}

static bool moves_it(const Rigger *rigger, const Channel *channel) {
    return rigger->kept[channel->bone] && !rigger->above_top[channel->bone];
}

// Returns whether any piece is skinned.
static bool keep_what_moves_it(Rigger *rigger) {
    const Baking *baking = rigger->baking;
    const Bone *bones = baking->file->rig.bones;
    for (int bone = baking->top; bone >= 0; bone = bones[bone].parent)
        rigger->above_top[bone] = bone != baking->top;
    bool skinned = false;
    LIST_EACH (piece, baking->pieces) {
        const ModelMesh *mesh = piece->mesh;
        skinned |= mesh->skinning != NULL;
        for (int i = 0; i < (mesh->skinning ? mesh->joint_count : 1); i++)
            keep_chain(rigger, mesh->skinning ? mesh->joints[i].bone : piece->node);
    }
    return skinned;
}

// Its roots are numbered as in the file until copy_bones.
static bool read_set(Node names, void *context) {
    Rigger *rigger = context;
    int count = node_is_text(names) ? 1 : node_count(names);
    if (count == 0)
        return node_fail(names, "names no bone: list at least one, such as [\"hip\"]");
    if (rigger->sets.count == RIG_MOST_SETS)
        return node_fail(names, "is over the limit of %d sets: join some", RIG_MOST_SETS);
    int *roots = arena_alloc(rigger->arena, (size_t)count, sizeof *roots);
    for (int i = 0; i < count && node_ok(names); i++) {
        roots[i] = baking_find_bone(rigger->baking, node_is_text(names) ? names : node_at(names, i),
                                    "bone");
        keep_chain(rigger, roots[i]);
    }
    LIST_PUSH(rigger->sets, (BoneSet){arena_text(rigger->arena, names.key), roots, count});
    return node_ok(names);
}

static void copy_bones(Rigger *rigger) {
    const Rig *whole = &rigger->baking->file->rig;
    int count = 0;
    for (int i = 0; i < whole->bone_count; i++)
        rigger->renumbered[i] = rigger->kept[i] ? count++ : RIG_NO_BONE;
    Bone *bones = arena_alloc(rigger->arena, (size_t)count, sizeof *bones);
    for (int i = 0; i < whole->bone_count; i++) {
        Bone bone = whole->bones[i];
        if (rigger->kept[i])
            bones[rigger->renumbered[i]] =
                (Bone){arena_text(rigger->arena, bone.name),
                       bone.parent < 0 ? RIG_NO_BONE : rigger->renumbered[bone.parent], bone.rest};
    }
    LIST_EACH (set, rigger->sets) {
        int *roots = arena_alloc(rigger->arena, (size_t)set->root_count, sizeof *roots);
        for (int i = 0; i < set->root_count; i++)
            roots[i] = rigger->renumbered[set->roots[i]];
        set->roots = roots;
    }
    rigger->rig.bones = bones;
    rigger->rig.bone_count = count;
    rigger->rig.sets =
        arena_copy(rigger->arena, rigger->sets.items, (size_t)rigger->sets.count, sizeof(BoneSet));
    rigger->rig.set_count = rigger->sets.count;
}

static Keyframes copy_keys(Arena *arena, Keyframes keys) {
    return (Keyframes){arena_copy(arena, keys.times_s, (size_t)keys.count, sizeof *keys.times_s),
                       arena_copy(arena, keys.values, (size_t)keys.count, sizeof *keys.values),
                       keys.count};
}

// Leaves out those that move only other things in the file.
static void copy_clips(Rigger *rigger, bool *animated) {
    const Rig *whole = &rigger->baking->file->rig;
    Arena *arena = rigger->arena;
    LIST(Clip) clips = {0};
    LIST(Channel) channels = {0};
    for (const Clip *clip = whole->clips; clip && clip < whole->clips + whole->clip_count; clip++) {
        channels.count = 0;
        for (int i = 0; i < clip->channel_count; i++) {
            const Channel *channel = &clip->channels[i];
            if (!moves_it(rigger, channel))
                continue;
            animated[channel->bone] = true;
            LIST_PUSH(channels, (Channel){rigger->renumbered[channel->bone],
                                          copy_keys(arena, channel->translation),
                                          copy_keys(arena, channel->rotation),
                                          copy_keys(arena, channel->scale)});
        }
        if (channels.count > 0)
            LIST_PUSH(clips, (Clip){arena_text(arena, clip->name), clip->duration_s,
                                    arena_copy(arena, channels.items, (size_t)channels.count,
                                               sizeof(Channel)),
                                    channels.count});
    }
    rigger->rig.clips = arena_copy(arena, clips.items, (size_t)clips.count, sizeof(Clip));
    rigger->rig.clip_count = clips.count;
    LIST_FREE(channels);
    LIST_FREE(clips);
}

// An FBX's clips are called "Armature|Walk", and answer to "Walk" as well.
static int clip_named(const Rig *rig, const char *name) {
    int found = FIGURINE_NO_CLIP;
    for (int i = rig->clip_count - 1; i >= 0; i--) {
        const char *full = rig->clips[i].name, *bar = strrchr(full, '|');
        if (strcmp(full, name) == 0)
            return i;
        found = strcasecmp(full, name) == 0 || (bar && strcasecmp(bar + 1, name) == 0) ? i : found;
    }
    return found;
}

static int read_clip(const Rigger *rigger, Node name) {
    const Rig *rig = &rigger->rig;
    Suggestion suggestion = {.typed = node_text(name, NO_CLIP)};
    int clip = clip_named(rig, suggestion.typed);
    if (clip != FIGURINE_NO_CLIP || strcasecmp(suggestion.typed, NO_CLIP) == 0)
        return clip;
    for (int i = 0; i < rig->clip_count; i++)
        suggest_consider(&suggestion, rig->clips[i].name);
    node_fail(name, "no clip \"%s\" in %s%s", suggestion.typed, rigger->baking->file->path,
              suggest_phrase(&suggestion, rig->clip_count
                                              ? ": \"korokoro-level info\" lists its clips"
                                              : ": export it with its animations"));
    return FIGURINE_NO_CLIP;
}

static bool read_clip_of_set(Node name, void *context) {
    Rigger *rigger = context;
    Suggestion suggestion = {.typed = name.key};
    for (int i = 0; i < rigger->rig.set_count; i++) {
        if (strcasecmp(rigger->rig.sets[i].name, name.key) == 0) {
            rigger->clips[1 + i] = read_clip(rigger, name);
            return node_ok(name);
        }
        suggest_consider(&suggestion, rigger->rig.sets[i].name);
    }
    suggest_consider(&suggestion, WHOLE_BODY);
    return strcasecmp(name.key, WHOLE_BODY) == 0 ||
           node_fail(name, "no set \"%s\"%s", name.key,
                     suggest_phrase(&suggestion, ": define it under \"sets\""));
}

static void read_clips(Rigger *rigger, Node clip) {
    const Rig *rig = &rigger->rig;
    Node of_body = node_is_object(clip) ? node_get(clip, WHOLE_BODY) : clip;
    int usual = rig->clip_count == 1 ? 0 : clip_named(rig, USUAL_CLIP);
    int body_clip = node_present(of_body) ? read_clip(rigger, of_body) : usual;
    rigger->clips = arena_alloc(rigger->arena, 1 + (size_t)rig->set_count, sizeof(int));
    for (int i = 0; i <= rig->set_count; i++)
        rigger->clips[i] = body_clip;
    if (node_is_object(clip))
        node_each_member(clip, read_clip_of_set, rigger);
}

static void add_joints(Rigger *rigger, Node definition, const bool *animated) {
    Joint joints[FIGURINE_MOST_JOINTS];
    int stilled_count, count = joints_bind(rigger->baking, animated, joints, &stilled_count);
    for (int i = 0; i < count; i++)
        joints[i].bone = rigger->renumbered[joints[i].bone];
    rigger->rig.joints = arena_copy(rigger->arena, joints, (size_t)count, sizeof *joints);
    rigger->rig.joint_count = count;
    if (stilled_count > 0)
        node_warn(definition, "%s moves over %d bones, so the %d smallest follow their parents",
                  rigger->baking->file->path, FIGURINE_MOST_JOINTS, stilled_count);
}

bool rigging_read(Baking *baking, Node definition, Arena *arena, Figurine *figurine) {
    size_t bone_count = (size_t)baking->file->rig.bone_count;
    Rigger rigger = {.baking = baking,
                     .arena = arena,
                     .kept = memory_zeroed(bone_count, sizeof(bool)),
                     .above_top = memory_zeroed(bone_count, sizeof(bool)),
                     .renumbered = memory_zeroed(bone_count, sizeof(int)),
                     .rig.root = baking->root};
    bool *animated = memory_zeroed(bone_count, sizeof *animated);
    bool skinned = keep_what_moves_it(&rigger);
    node_each_member(node_get(definition, "sets"), read_set, &rigger);
    if (node_ok(definition)) {
        copy_bones(&rigger);
        copy_clips(&rigger, animated);
        read_clips(&rigger, node_get(definition, "clip"));
    }
    if (node_ok(definition) && (skinned || rigger.rig.clip_count > 0)) {
        add_joints(&rigger, definition, animated);
        figurine->rig = arena_copy(arena, &rigger.rig, 1, sizeof(Rig));
        figurine->clips = rigger.clips;
    }
    free(animated);
    free(rigger.kept);
    free(rigger.above_top);
    free(rigger.renumbered);
    LIST_FREE(rigger.sets);
    return node_ok(definition);
}
