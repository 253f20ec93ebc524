// How placed props move: by themselves, as an entry's "wander", "follow" and "speed" say, or on a
// "hinge".
#pragma once

#include "level/json/catalog.h"

#define HABIT_KEYS "wander follow speed platform hinge"

// Call it before any entry is read.
bool habit_read_paths(Catalog *catalog, const BaseChain *base_chain);
// For a Placement or a Scatter: 0 where the entry has none of those keys.
int habit_read(Catalog *catalog, Node entry);
// Once all is placed: drops the paths that are on the ground, and sets each prop that follows one
// on the nearest point of it.
bool habit_line_up(Catalog *catalog, Node cause);

// With what was left out filled in. Its speed is 0 for a prop that stays still.
Habit habit_of(const Level *level, const Placement *placement);
// NULL for a prop that has none.
const Hinge *habit_hinge(const Level *level, const Placement *placement);
// Where a prop that follows a path is when it is so far along.
Pose habit_pose_on(const Level *level, const Placement *placement, const Habit *habit,
                   double distance_m);
// How far along its path a prop is as it was placed.
float habit_start_m(const Level *level, const Placement *placement, const Habit *habit);
