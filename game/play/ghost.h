// The best run of a course, as the places that its ball went through. It needs no physics to be
// shown, so it outlives any change to them. docs/elements.md gives its file.
#pragma once

#include "platform/paths.h"
#include "sim/sim.h"

enum { GHOST_FORMAT = 1 };

typedef struct {
    float values[8]; // position, rotation, diameter
} GhostPose;

typedef struct {
    LIST(GhostPose) poses;
    double seconds; // 0 for no run
    int hz;
} GhostRun;

// Starts zeroed, but for the folder.
typedef struct {
    const char *data_folder; // NULL: there are no ghosts
    Path path;               // empty where nothing is to be saved
    GhostRun best, present;
} Ghost;

// As a round begins. A damaged file is set aside, and one from a later version is left alone.
void ghost_begin(Ghost *ghost, const Sim *sim, const char *level_source);
// After each tick of a round that may set a record. It saves one that does.
void ghost_follow(Ghost *ghost, const Sim *sim);
void ghost_destroy(Ghost *ghost);

// Fails where there is none, or it has finished.
bool ghost_pose(const Ghost *ghost, double seconds, Pose *pose, float *diameter_m);
