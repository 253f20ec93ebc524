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
    // For an editor; may be NULL. It sees each piece of scenery and each prop that is about to be
    // drawn, and can change the figure, or return false to leave it out.
    bool (*restyle)(void *context, bool is_prop, int index, Figure *figure);
    void *restyle_context;
    bool sees_outside; // from indoors too, as an editor's eye goes through walls
} World;

// Adds to a scene that has been begun with the shot's view.
void world_add(World *world, Scene *scene, const Sim *sim, const Shot *shot);

void world_destroy(World *world);
