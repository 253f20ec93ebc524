// How placed props move by themselves: an entry's "wander", "follow" and "speed".
#pragma once

#include "level/json/catalog.h"

#define HABIT_KEYS "wander follow speed"

// Call it before any entry is read.
bool habit_read_paths(Catalog *catalog, const BaseChain *base_chain);

// For a Placement or a Scatter: 0 where the entry has none of those keys.
int habit_read(Catalog *catalog, Node entry);

// Once all props are placed: sets each that follows a path on the nearest point of it.
bool habit_line_up(Level *level, Node cause);

// With what was left out filled in. Its speed is 0 for a prop that stays still.
Habit habit_of(const Level *level, const Placement *placement);

// Where a prop of this kind is when it is so far along.
Pose habit_pose_on(const Circuit *circuit, const Kind *kind, double distance_m);
