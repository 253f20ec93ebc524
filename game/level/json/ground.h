// "on_ground": drops things onto the terrain and onto the scenery that was listed before them.
#pragma once

#include "level/level.h"
#include "physics/physics.h"

// Starts zeroed but for the level. It costs nothing until something is dropped.
typedef struct {
    Level *level;
    Physics *physics;
    LIST(ShapeId) shapes; // for each kind: as a prop, then as scenery
    int piece_count;      // of the level's scenery, that are in `physics`
    int usable_count;     // that may be
    Bounds bounds;
    bool is_lent; // `physics` is another's, and has all the scenery that counts
} Ground;

// A point that is to end up `lift_m` above the surface nearest to that far below it.
typedef struct {
    vec3s at;
    float lift_m;
} DropPoint;

typedef enum {
    DROP_EXACTLY, // straight down
    DROP_PLANTED, // upright, and sunk until no side of it is in the air
    DROP_RESTING, // leaning with the slope, and clear of it
} DropStyle;

void ground_lend(Ground *ground, Physics *physics, Bounds bounds);
// For when scenery has been moved or removed.
void ground_forget(Ground *ground);
// The scenery so far becomes ground for what follows.
void ground_accept_scenery(Ground *ground);
// Each of these fails at `cause` where there is nothing to drop onto.
bool ground_drop_point(Ground *ground, Node cause, vec3s *point);
bool ground_drop(Ground *ground, Node cause, DropPoint point, DropStyle style,
                 Placement *placement);
// How a placement that is not in a group drops.
DropStyle ground_style_of(const Level *level, const Placement *placement, bool is_prop);
void ground_destroy(Ground *ground);
