// The colliders as lines, read from Bullet's own shapes, for looking inside a round. It changes
// nothing in a world that is tidy.
#pragma once

#include "physics/physics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    DEBUG_AWAKE,
    DEBUG_DORMANT,
    DEBUG_STANDING, // dormant, but in Bullet's world because something awake is near
    DEBUG_SCENERY,
    DEBUG_CORE, // a ball's first piece
    DEBUG_LUMP, // any other piece of it that stands out of the first
    DEBUG_ROLE_COUNT
} DebugRole;

typedef struct {
    vec3s from, to;
    DebugRole role;
} DebugLine;

// Valid until the next call.
typedef struct {
    const DebugLine *items;
    int count;
} DebugLines;

// It remembers the edges of hulls, and serves any number of worlds.
typedef struct Debug Debug;

Debug *debug_create(void);
void debug_destroy(Debug *debug);

// The pieces within `radius_m` of `centre`, nearest first, until there are `most_lines`.
DebugLines debug_outline(Debug *debug, Physics *physics, vec3s centre, float radius_m,
                         int most_lines);

#ifdef __cplusplus
}
#endif
