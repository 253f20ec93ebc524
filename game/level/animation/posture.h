// A rig as an Animator has it at one moment: where each bone is, and the matrix palette. Only
// posture_init allocates, so one Posture serves every copy of a kind in turn.
#pragma once

#include "level/animation/animator.h"

typedef struct {
    const Rig *rig;
    mat4s *bones;   // from each bone's frame to the kind's
    mat4s *palette; // for each joint, from a stored vertex to the kind's frame

    int *set_of; // each bone's
    mat3s *to_resting_bone;
    Transform *local, *body, *sampled;
} Posture;

// It starts at rest. The rig must outlive it.
void posture_init(Posture *posture, const Rig *rig);
void posture_destroy(Posture *posture);

void posture_update(Posture *posture, const Animator *animator, double now_s);

// What the vertex shader does. The normal comes out of unit length.
vec3s posture_skin_point(const Posture *posture, const Skinning *skinning, vec3s point);
vec3s posture_skin_normal(const Posture *posture, const Skinning *skinning, vec3s normal);
