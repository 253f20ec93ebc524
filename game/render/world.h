// Puts a round into a Scene: scenery, props, balls with their heaps, and the shadows of them all.
#pragma once

#include "render/scene.h"
#include "sim/sim.h"

// The scenery under one thing, looked for again only once the thing has moved.
typedef struct {
    vec3s from;
    vec3s point, normal;
    bool known, found;
} Footing;

// Starts zeroed, and serves any number of rounds of one level.
typedef struct {
    LIST(Footing) footings; // of the scenery, then of the props
    LIST(Hit) hiders;
} World;

typedef struct {
    View view;
    float blend;      // between the last two ticks; over 1 once the round has stopped
    int ball;         // whose view it is
    bool see_through; // fade what hides that ball
} Shot;

// What a ball's own camera sees.
Shot world_player_shot(const Sim *sim, int ball, float blend);

typedef struct {
    float heading_rad, pitch_rad, distance_d;
    float aim_right_rad, aim_up_rad; // off the ball
} Orbit;

// The same ball from elsewhere, for the title and the result. It too keeps out of the scenery.
Shot world_orbit_shot(const Sim *sim, Shot shot, Orbit orbit);

// Adds to a scene that has been begun with the shot's view.
void world_add(World *world, Scene *scene, const Sim *sim, const Shot *shot);

void world_destroy(World *world);
