#include "clip.h"
#include "imported.h"

#include <string.h>

static const double USUAL_TICKS_PER_SECOND = 25; // for a file that does not say

static void take_vectors(ClipTrack *track, const struct aiVectorKey *keys, unsigned count,
                         double rate) {
    for (const struct aiVectorKey *key = keys; keys && key < keys + count; key++)
        LIST_PUSH(track->keys,
                  (ClipKey){key->mTime / rate, {{key->mValue.x, key->mValue.y, key->mValue.z, 0}}});
}

static ClipChannel take_channel(const struct aiNodeAnim *given, int bone, double rate) {
    ClipChannel channel = {.bone = bone};
    take_vectors(&channel.tracks[CLIP_TRANSLATION], given->mPositionKeys, given->mNumPositionKeys,
                 rate);
    take_vectors(&channel.tracks[CLIP_SCALE], given->mScalingKeys, given->mNumScalingKeys, rate);
    for (unsigned i = 0; i < given->mNumRotationKeys; i++) {
        struct aiQuaternion q = given->mRotationKeys[i].mValue;
        LIST_PUSH(channel.tracks[CLIP_ROTATION].keys,
                  (ClipKey){given->mRotationKeys[i].mTime / rate, {{q.x, q.y, q.z, q.w}}});
    }
    return channel;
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

void clips_send(const ImportedScene *scene) {
    for (unsigned number = 0; number < scene->source->mNumAnimations; number++) {
        const struct aiAnimation *clip = scene->source->mAnimations[number];
        double rate = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : USUAL_TICKS_PER_SECOND;
        ClipChannels channels = {0};
        for (unsigned i = 0; i < clip->mNumChannels; i++) {
            int bone = nodes_find(scene, clip->mChannels[i]->mNodeName.data);
            if (bone != RIG_NO_BONE)
                LIST_PUSH(channels, take_channel(clip->mChannels[i], bone, rate));
        }
        clip_send(short_name(scene->source, clip->mName.data), (int)number, &channels,
                  clip->mNumMorphMeshChannels > 0);
    }
}
