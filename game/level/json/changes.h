// "changes": moves, removes or copies single things that a level's base placed. Each is named by
// its kind and its place, so an entry still holds after the base has gained or lost others.
#pragma once

#include "level/json/catalog.h"

enum { CHANGES_MOST = 5000 };

// Lengths are in metres, with the level's scale applied.
typedef struct {
    const char *kind; // NULL for a bare part
    bool is_of_scatter, removes, copies, drops;
    vec3s at, by;
    float turn_rad, scale;
    Color color; // clear to keep it
} BaseChange;

BaseChange changes_read(Node entry, const Palette *palette, double level_scale);

// The "at" that names a thing, or a scatter.
vec3s changes_place_of(const Level *level, const Placement *placement);
vec3s changes_place_of_scatter(const Scatter *scatter);

// How far a thing is from the one that the change names; INFINITY where it cannot be that one.
float changes_misfit_m(const BaseChange *change, const Level *level, const Placement *placement);

// The index of the scatter that the change names, or -1.
int changes_find_scatter(const BaseChange *change, const Level *level);

// Where the thing's centre goes. It turns and grows about its foot.
Pose changes_pose(const BaseChange *change, const Kind *kind, Pose pose);

// To what the level holds so far.
void changes_apply(Catalog *catalog, Node entries);
