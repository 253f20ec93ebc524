// Where shadows fall: on the scenery straight below each thing.
#pragma once

#include "sim/sim.h"
#include "view/world/scene.h"

// The scenery under one thing, looked for again only once the thing has moved. Starts zeroed.
typedef struct {
    vec3s from;
    vec3s point, normal;
    bool known, found;
} Footing;

void footing_add_shadow(Footing *footing, Scene *scene, const Sim *sim, const Kind *kind,
                        Pose pose);
void footing_add_ball_shadow(Scene *scene, const Sim *sim, vec3s centre, float radius_m);

// How far above the ground a shadow lies, to clear rugs and floorboards that are only drawn.
float footing_lift_m(const Sim *sim);

// How far to raise a flat layer of the scenery, such as a road, so that it never flickers.
float footing_layer_lift_m(const Kind *kind, const Ball *ball);
