// Builds a scene for a test, object by object, and reads it as a level.
#pragma once

#include "glb.h"
#include "level/level.h"
#include "testing.h"

// The scene that is being built. Reading it starts a new one.
extern Glb staging;

// An object with a box of its own, centred on `at`. `members` is more of its JSON, or "".
int staging_box(const char *name, vec3s size, vec3s at, const char *members);

// Fails the test where it is refused. The level is valid until the next call.
const Level *staging_level(void);
const Level *staging_load(Path path);

// The notes and warnings of the last reading.
const char *staging_log(void);

// What follows the file's name in the line with which it is refused.
const char *staging_refusal(void);

// Of a placement's collider, in the world.
Bounds staging_bounds(const Level *from, Placement placement);
