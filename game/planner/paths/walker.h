// A stand-in for a ball of some size, moved by casts and not by physics. It rolls, slides along
// walls, climbs and falls as the real one does, and takes props that it could push to be no
// obstacle. Gates are open to it from their size on, and it does not see platforms.
#pragma once

#include "sim/state.h"

typedef struct {
    const Sim *sim;
    double volume_m3;
    float radius_m;
    Filter blockers;
    bool is_air;        // it rides updraughts; at first, as the first ball does
    int work;           // queries made so far: the planner's only clock
    bool shuns_bumpers; // for hints, in a level that has any: others skip the queries
} Walker;

// A place where the ball can rest.
typedef struct {
    vec3s centre;
    Hit ground;
} RestingSpot;

// The first thing too steep to roll up that a roll met.
typedef struct {
    bool met;
    vec3s centre, normal;
} Wall;

Walker walker_of(const Sim *sim, double volume_m3);

// Finds room at or near `centre`, and lets it fall. Each of these fails where it comes to no rest.
bool walker_place(Walker *walker, vec3s centre, RestingSpot *perch);

// The same from a place where it is known to have room.
bool walker_fall(Walker *walker, vec3s centre, RestingSpot *perch);
// Rolls toward `toward`, whose height does not matter, for as far as it gets.
bool walker_roll(Walker *walker, const RestingSpot *from, vec3s toward, RestingSpot *to,
                 Wall *wall);

bool walker_climb(Walker *walker, const RestingSpot *from, const Wall *wall, RestingSpot *to);

// Whether it can go straight from one centre to the other, on ground all the way.
bool walker_has_clear_run(Walker *walker, vec3s from, vec3s to);

// Whether that run also keeps well off walls and corners, until it is nearly there.
bool walker_has_elbow_room(Walker *walker, vec3s from, vec3s to);

// Whether a ball with its lumps would get through, whatever it is touching as it sets off.
bool walker_has_lane(Walker *walker, vec3s from, vec3s to);

// Whether it has walls so close on both sides here that its lumps may jam it.
bool walker_is_pinched(Walker *walker, vec3s centre);

// For one that shuns bumpers: whether a ball that is steered loosely might be thrown back by one
// here, or on this run. A run may lead away from one.
bool walker_is_near_bumper(Walker *walker, vec3s centre);
bool walker_run_passes_bumper(Walker *walker, vec3s from, vec3s to);

bool walker_cast(Walker *walker, vec3s from, vec3s to, float radius_m, Hit *hit);

float walker_climb_m(const Walker *walker);
