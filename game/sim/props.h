// When props wake and sleep. A prop stays exactly where it was placed until the ball or a moving
// prop reaches it, or its support goes; it then wakes with the pile that it is part of, and goes
// dormant again once it is still.
#pragma once

#include "sim/state.h"

void props_add(Sim *sim, const Placement *placement);
// Once all are added: sets going those that the level put on something that moves.
void props_begin(Sim *sim);
float props_gravity(const Sim *sim, int prop);
float props_mass(const Sim *sim, int prop);
// NULL for one that has none, or has come off it.
const Hinge *props_hinge(const Sim *sim, int index);
// The loose prop that it stands on, or NO_PROP.
int props_under(Sim *sim, int index);
// Fills `sim->nearby` with the loose props that touch the box.
void props_list_near(Sim *sim, Bounds bounds);

// One that is moving by itself stays dormant.
void props_wake(Sim *sim, int index);
void props_wake_for_ball(Sim *sim, const Ball *ball);
// These two go before the step and after it.
void props_prepare(Sim *sim);
void props_follow_physics(Sim *sim);
void props_sleep(Sim *sim, int index);
// Gives a prop that has no body a dormant one.
void props_embody(Sim *sim, int index, Pose pose);
// Takes a prop out of the world, to be stuck to a ball.
void props_take(Sim *sim, int index);
// The same where what rested on it goes too, so nothing need be woken.
void props_take_quietly(Sim *sim, int index);
// Something that was there has gone. What it held up falls at the next props_wake_unsupported.
void props_note_vacated(Sim *sim, Bounds bounds);
void props_wake_unsupported(Sim *sim);
// Brings a prop that was stuck back into the world, moving.
void props_release(Sim *sim, int index, Pose pose, Velocity velocity);
// Returns a prop to the place where it began.
void props_put_back(Sim *sim, int index);
// Whether it has fallen out of the world.
bool props_is_lost(const Sim *sim, int index);
// Before a prop first leaves its place, for whatever reason.
void props_note_moved(Sim *sim, int index);
