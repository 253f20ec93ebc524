#include "gltf.h"
#include "scene.h"

#include <string.h>

static const double USUAL_TICKS_PER_SECOND = 25; // for a file that does not say
static const float STEP_S = 1e-3f;

typedef struct {
    double start, ticks_per_second;
    float duration_s;
} ClipTiming;

typedef struct {
    LIST(float) times_s;
    LIST(vec4s) values;
    bool steps;
} ClipTrack;

enum { TRANSLATION, ROTATION, SCALE, TRACK_COUNT };

static unsigned key_count(const struct aiNodeAnim *channel, int track) {
    return track == TRANSLATION ? channel->mNumPositionKeys
           : track == ROTATION  ? channel->mNumRotationKeys
                                : channel->mNumScalingKeys;
}

// Returns its time in ticks.
static double read_key(const struct aiNodeAnim *channel, int track, unsigned i, vec4s *value) {
    if (track == ROTATION) {
        struct aiQuaternion q = channel->mRotationKeys[i].mValue;
        versors unit = glms_quat_normalize(glms_quat_init(q.x, q.y, q.z, q.w));
        *value = (vec4s){{unit.x, unit.y, unit.z, unit.w}};
        return channel->mRotationKeys[i].mTime;
    }
    struct aiVectorKey key = (track == SCALE ? channel->mScalingKeys : channel->mPositionKeys)[i];
    *value = (vec4s){{key.mValue.x, key.mValue.y, key.mValue.z, 0}};
    return key.mTime;
}

// Artists start at frame 1, or anywhere, and a loop should not wait for that. A lone key says
// nothing of time: assimp makes them up for what does not move.
static ClipTiming timing_of(const struct aiAnimation *clip) {
    double first = INFINITY, last = -INFINITY;
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        for (int track = 0; track < TRACK_COUNT; track++) {
            unsigned count = key_count(clip->mChannels[i], track);
            for (unsigned key = 0; key < count && count > 1; key++) {
                double time = read_key(clip->mChannels[i], track, key, &(vec4s){0});
                first = fmin(first, time);
                last = fmax(last, time);
            }
        }
    }
    double rate = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : USUAL_TICKS_PER_SECOND;
    if (first > last)
        return (ClipTiming){.ticks_per_second = rate};
    return (ClipTiming){first, rate, (float)((last - first) / rate)};
}

static void add_key(ClipTrack *track, float time_s, vec4s value) {
    int last = track->times_s.count - 1;
    if (last >= 0 && !(time_s > track->times_s.items[last]))
        return;
    if (last >= 0 && track->steps && time_s - STEP_S > track->times_s.items[last] &&
        time_s - STEP_S < time_s && !glms_vec4_eqv(value, track->values.items[last])) {
        vec4s held = track->values.items[last];
        LIST_PUSH(track->times_s, time_s - STEP_S);
        LIST_PUSH(track->values, held);
    }
    LIST_PUSH(track->times_s, time_s);
    LIST_PUSH(track->values, value);
}

static void send_tracks(const struct aiNodeAnim *channel, ClipTiming timing, json_object *entry) {
    static const char *const PATHS[TRACK_COUNT] = {"translation", "rotation", "scale"};
    for (int which = 0; which < TRACK_COUNT; which++) {
        unsigned count = key_count(channel, which);
        ClipTrack track = {.steps = gltf_steps(entry, channel->mNodeName.data, PATHS[which])};
        for (unsigned i = 0; i < count; i++) {
            vec4s value;
            double ticks = read_key(channel, which, i, &value) - timing.start;
            add_key(&track, count > 1 ? (float)(ticks / timing.ticks_per_second) : 0, value);
        }
        reply_list(track.times_s.items, track.times_s.count, sizeof(float));
        reply_list(track.values.items, track.values.count, sizeof(vec4s));
        LIST_FREE(track.times_s);
        LIST_FREE(track.values);
    }
}

// FBX exporters write "Armature|Walk". The short name is used where it is the only such.
static const char *short_name(const struct aiScene *source, const char *name) {
    const char *bar = strrchr(name, '|');
    for (unsigned i = 0; bar && i < source->mNumAnimations; i++) {
        const char *other = source->mAnimations[i]->mName.data, *other_bar = strrchr(other, '|');
        if (other != name && strcmp(other_bar ? other_bar + 1 : other, bar + 1) == 0)
            return name;
    }
    return bar ? bar + 1 : name;
}

static void send_clip(const ImportedScene *scene, const struct aiAnimation *clip, int number) {
    int channel_count = 0;
    for (unsigned i = 0; i < clip->mNumChannels; i++)
        channel_count += nodes_find(scene, clip->mChannels[i]->mNodeName.data) != RIG_NO_BONE;
    json_object *entry = gltf_entry(scene->gltf, "animations", clip->mName.data);
    const char *name = entry ? gltf_name(entry) : short_name(scene->source, clip->mName.data);
    char made_up[32];
    snprintf(made_up, sizeof made_up, "clip %d", number + 1);
    name = name[0] ? name : made_up;
    if (!channel_count) {
        if (clip->mNumMorphMeshChannels)
            reply_warning("the clip \"%s\" moves only shape keys, which do not play: use bones",
                          name);
        return;
    }
    ClipTiming timing = timing_of(clip);
    reply_number(IMPORT_REPLY_CLIP);
    reply_text(name);
    reply_value(&timing.duration_s, sizeof timing.duration_s);
    reply_number(channel_count);
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        int bone = nodes_find(scene, clip->mChannels[i]->mNodeName.data);
        if (bone != RIG_NO_BONE) {
            reply_number(bone);
            send_tracks(clip->mChannels[i], timing, entry);
        }
    }
}

void clips_send(const ImportedScene *scene) {
    for (unsigned i = 0; i < scene->source->mNumAnimations; i++)
        send_clip(scene, scene->source->mAnimations[i], (int)i);
}
