// Things that stay in their places, filed by size and by place, so that a picture costs what is in
// view and not what the level holds.
#pragma once

#include "view/world/scene.h"

typedef struct {
    vec3s centre;
    float radius_m; // holds all that is drawn of it
} PlaceSphere;

typedef struct {
    Bounds centres;
    float largest_m; // of the radii
} PlaceNode;

// Starts zeroed.
typedef struct {
    LIST(int) order;       // the things' numbers, leaf by leaf
    LIST(PlaceNode) nodes; // node n has the children 2n and 2n + 1, and 0 is unused
    LIST(int) found;
} PlaceTree;

void place_tree_build(PlaceTree *tree, int count,
                      PlaceSphere (*sphere_of)(const void *context, int number),
                      const void *context);
// Sets `found` to the things that the scene may show, and some more.
void place_tree_search(PlaceTree *tree, const Scene *scene);
void place_tree_destroy(PlaceTree *tree);
