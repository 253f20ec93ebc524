// Finds places for an exhibitor's posters in any level: a signboard in the first view, and larger
// ones on walls, for when the ball has grown. The round is only read, and knows nothing of them.
#pragma once

#include "sim/state.h"

enum { POSTERS_MOST = 4 };

typedef struct {
    Pose pose; // of its middle; it faces its own +Z
    vec2s half_size;
    float legs_m; // 0 on a wall
} Poster;

// `aspect` is the picture's width over its height. Returns their count, which is at least 1.
int posters_place(const Sim *sim, float aspect, Poster posters[POSTERS_MOST]);

// A signboard is not solid, so it fades where the ball would go through it or be hidden by it.
float poster_opacity(const Poster *poster, vec3s eye, vec3s ball_centre, float ball_radius_m);
