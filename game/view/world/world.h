// Puts a round into a Scene: scenery, props, balls with their heaps, and the shadows of them all.
#pragma once

#include "view/world/footing.h"
#include "view/world/place_tree.h"
#include "view/world/shot.h"

// Starts zeroed, and serves any number of rounds of one level.
typedef struct {
    LIST(Footing) footings; // of the scenery, then of the props
    LIST(Hit) hiders;
    PlaceTree scenery, props;
    bool is_filed;
    uint64_t filed_seed; // which decides where scattered props are
} World;

// Adds to a scene that has been begun with the shot's view.
void world_add(World *world, Scene *scene, const Sim *sim, const Shot *shot);

void world_destroy(World *world);
