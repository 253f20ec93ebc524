// One clip of the reply, as a format's reader fills it in.
#pragma once

#include "level/model/model_file.h"

enum { CLIP_TRANSLATION, CLIP_ROTATION, CLIP_SCALE, CLIP_TRACK_COUNT };

typedef struct {
    double time_s;
    vec4s value; // a rotation may have any length
} ClipKey;

typedef struct {
    LIST(ClipKey) keys;
    bool steps; // each value holds until the next
} ClipTrack;

typedef struct {
    int bone;
    ClipTrack tracks[CLIP_TRACK_COUNT];
} ClipChannel;

typedef LIST(ClipChannel) ClipChannels;

// Frees the channels. `name` may be empty, and `number` is its place among the file's clips.
void clip_send(const char *name, int number, ClipChannels *channels, bool moves_shape_keys);
