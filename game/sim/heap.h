// The props on a ball. The largest and the newest ride outward as it grows, so that it looks like a
// heap; the rest sink and cost nothing. The highest rider in each of 32 directions is a lump that
// bumps the ground, which bounds the collider however much is picked up.
#pragma once

#include "level/kind.h"

enum { HEAP_NEWEST = 32, HEAP_RIDERS = 300 + HEAP_NEWEST, HEAP_LUMPS = 32, HEAP_SPIKES = 4 };

// All in the ball's frame.
typedef struct {
    Pose arrival;    // where it was when it stuck; it keeps this rotation
    vec3s direction; // of the side where it touched
    int prop;
    int tick;
    float inward_m, outward_m; // its reach from its own centre, along that direction
    float size_m;
    vec3s middle, half_size; // of the box round all that is drawn of it, in its own frame
    bool is_long;            // it began as a spike, or would have
} Rider;

// A long rider that still sticks out, and lifts the ball as it comes round. It wears in by
// shrinking, since a pole longer than the ball has nowhere to sink to.
typedef struct {
    Rider rider;
    float wear;          // 0..1
    float wearing_rad;   // how much further the ball turns before it counts as off the ground
    float unplanted_rad; // how far the ball has turned since it last met the ground
    int ground_count;
    struct {
        vec3s point, normal;
    } grounds[2]; // in the world: what its ends are drawn above

} Spike;

typedef struct {
    // The first HEAP_NEWEST are a ring of the newest; the rest are a min-heap by size.
    Rider riders[HEAP_RIDERS];
    int newest_count, next_newest, large_count;
    Spike spikes[HEAP_SPIKES];
    int spike_count;
    float covered_m2, covered_height_m3; // sums over the riders: area, and area times height
    float core_share;                    // the drawn core's radius, as a share of the ball's
    vec3s lump_directions[HEAP_LUMPS];
    float lump_heights_m[HEAP_LUMPS]; // above the drawn core
    float lump_reaches_r[HEAP_LUMPS]; // in the collider now
} Heap;

void heap_init(Heap *heap);
void heap_add(Heap *heap, int prop, const Kind *kind, Pose arrival, vec3s direction, float radius_m,
              int tick);
void heap_remove(Heap *heap, int prop);

// Eases the core and the lumps by one tick. Returns whether a lump changed.
bool heap_update(Heap *heap, float radius_m, float lump_reach_r);

int heap_rider_count(const Heap *heap);
const Rider *heap_rider(const Heap *heap, int index);

// NULL once the prop has sunk.
const Rider *heap_find(const Heap *heap, int prop);

// In the ball's frame, at a time in ticks: a rider takes a moment to reach its seat.
// `scale` is under 1 for a long one that has worn in.
Pose heap_pose(const Heap *heap, const Rider *rider, float radius_m, float tick, float *scale);
// NULL for a rider that is not one.
const Spike *heap_spike_of(const Heap *heap, const Rider *rider);
// How far from the ball's surface any of them may reach.
float heap_spike_reach_m(const Heap *heap);

// False for a rider that the core or higher riders all but hide from an eye in this direction.
bool heap_shows(const Heap *heap, const Rider *rider, float radius_m, vec3s toward_eye, int tick);
