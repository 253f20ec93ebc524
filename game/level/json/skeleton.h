// The bones and clips of a kind that is made of parts. docs/animation.md describes their keys.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "level/animation/rig.h"

#define SKELETON_KEYS "bones sets clips"

enum { SKELETON_MOST_BONES = 64, SKELETON_BODY = 0 };

// While its kind is being read.
typedef struct {
    Bone bones[SKELETON_MOST_BONES];
    vec3s pivots[SKELETON_MOST_BONES]; // in the frame that the parts are written in
    int count;                         // 0 where the kind has no "bones"
    Arena *arena;
    float scale;
} Skeleton;

bool skeleton_read(Skeleton *skeleton, Node bones, Arena *arena, double scale);

// SKELETON_BODY where `name` is absent, or after failing at it. `skeleton` may be NULL.
int skeleton_find(const Skeleton *skeleton, Node name);

// The right one for a left one, and otherwise the bone itself.
int skeleton_opposite(const Skeleton *skeleton, int bone);

// Adds the definition's sets and clips. Joints are numbered like the bones, and take points about
// `centre`.
const Rig *skeleton_rig(const Skeleton *skeleton, Node definition, vec3s centre);

// For a point of a part that bends between two bones: the share of it that follows the second.
float skeleton_bend(const Rig *rig, const uint8_t bones[2], vec3s point);
