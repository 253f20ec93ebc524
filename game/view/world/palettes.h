// One frame's matrix palettes, end to end in a buffer texture: OpenGL promises too few uniforms for
// even one of FIGURINE_MOST_JOINTS, and this way all copies of a mesh still take one call.
#pragma once

#include "gfx/instances.h"
#include "level/animation/posture.h"
#include "level/mesh/mesh.h"

enum { PALETTE_PHASES = 16 }; // copies that play their kind's own clips share this many postures

typedef struct {
    int first_joint;
    float reach_m; // holds every vertex, about the kind's centre; 0 where there is no palette
} Posed;

typedef struct {
    Posture posture;
    const int *clips;
    vec4s *joint_spheres; // each holds the stored vertices that one joint moves; w < 0 for none
    Posed latest, phases[PALETTE_PHASES];
    double phases_at_s;
} Poser;

// Starts zeroed.
typedef struct {
    LIST(Poser) posers; // numbered like the models
    LIST(vec4s) rows;
    int most_rows;
    GpuHandle buffer, texture;
} Palettes;

void palettes_init(Palettes *palettes, const MeshSet *set);
void palettes_destroy(Palettes *palettes);

void palettes_clear(Palettes *palettes);

// For a kind with a rig. Once the graphics card can take no more, its copies share the last.
Posed palettes_add(Palettes *palettes, int kind, const Animator *animator, double now_s);

// For that copy of it, playing its own clips.
Posed palettes_add_playing(Palettes *palettes, int kind, int copy, double now_s);

// Leaves them on PALETTE_TEXTURE_UNIT.
void palettes_upload(Palettes *palettes);
