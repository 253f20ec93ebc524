// A skeleton and its clips, as plain data that never changes.
#pragma once

#include "physics/vector.h"

#include <stdint.h>

enum { RIG_MOST_WEIGHTS = 4, RIG_NO_BONE = -1 };

// Scale, then rotation, then translation.
typedef struct {
    versors rotation;
    vec3s translation, scale;
} Transform;

// Any node of a model is a bone. Parents come before their children.
typedef struct {
    const char *name;
    int parent;
    Transform rest; // in its parent's frame
} Bone;

// One matrix of the palette that vertices are weighted to.
typedef struct {
    int bone;
    mat4s inverse_bind; // from a vertex as it is stored to the bone's frame
} Joint;

// Times rise from 0. With no keys, that part of the bone is at rest.
typedef struct {
    const float *times_s;
    const vec4s *values; // a unit quaternion (x, y, z, w), or a vector in x, y and z
    int count;
} Keyframes;

typedef struct {
    int bone;
    Keyframes translation, rotation, scale;
} Channel;

typedef struct {
    const char *name;
    float duration_s;
    const Channel *channels;
    int channel_count;
} Clip;

// A part of a skeleton that can play its own clip: these bones and all below them, but for those
// that a deeper bone gives to another set. Bones in no set belong to the body as a whole.
typedef struct {
    const char *name;
    const int *roots;
    int root_count;
} BoneSet;

// A vertex is drawn at the weighted sum of: root * (its joint's bone's chain) * inverse_bind *
// vertex.
typedef struct {
    mat4s root; // from the frame that the topmost bones are in, to the kind's
    const Bone *bones;
    int bone_count;
    const Joint *joints;
    int joint_count;
    const Clip *clips;
    int clip_count;
    const BoneSet *sets;
    int set_count;
} Rig;

// The weights sum to 1; an unused one is 0.
typedef struct {
    uint16_t joints[RIG_MOST_WEIGHTS];
    float weights[RIG_MOST_WEIGHTS];
} Skinning;
