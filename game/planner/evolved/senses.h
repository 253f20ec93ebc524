// What the evolved player knows: only what is round its ball, bearing by bearing, in diameters of
// that ball. So one network serves a ball of any size, facing any way.
#pragma once

#include "sim/state.h"

enum { SENSE_BEARINGS = 12 }; // clockwise from where the camera faces

// Each is within -1..1.
typedef enum {
    SENSE_WALL, // how near a ray meets something that stops the ball
    SENSE_WALLS_BESIDE,
    SENSE_BRINK,
    SENSE_BEST_PROP, // of those that it can take: bigger and nearer ones count for more
    SENSE_NEAR_PROPS,
    SENSE_FAR_PROPS,
    SENSE_PROPS_BESIDE,
    SENSE_UNTAKEABLE, // props that are too big, or that a mission forbids
    SENSE_VELOCITY,   // these four are the part that lies along the bearing
    SENSE_LAST_PUSH,
    SENSE_PUSHED_IN_VAIN,
    SENSE_TRAVELLED,
    SENSE_SPEED,
    SENSE_COUNT
} Sense;

// What it recalls of its own movement, level and in the world's frame. Starts zeroed.
typedef struct {
    vec3s last_push, in_vain, travelled;
} SenseMemory;

typedef struct {
    float of[SENSE_BEARINGS][SENSE_COUNT];
} Senses;

// As [right, forward]. Any whole number of bearings wraps round.
vec2s senses_bearing(int bearing);

// `elapsed_s` is the time since the last call.
void senses_read(Senses *senses, SenseMemory *memory, const Sim *sim, const Ball *ball,
                 float elapsed_s);
