// The ball's body: a core sphere that grows, with the heap's lumps on it.
#pragma once

#include "sim/state.h"

void ball_join(Sim *sim, Ball *ball);
void ball_leave(Sim *sim, Ball *ball);

// Gives a ball that has no body a new one, where it is.
void ball_embody(Sim *sim, Ball *ball);

// What rested on it falls.
void ball_disembody(Sim *sim, Ball *ball);
void ball_set_volume(Ball *ball, double volume_m3);
float ball_top_speed(const Sim *sim, const Ball *ball);
float ball_gravity(const Sim *sim, const Ball *ball);

float ball_mass(const Sim *sim, const Ball *ball);
// The bodies among `layers` that are in the ball's way: all that are too big to stick.
Filter ball_blockers(const Sim *sim, const Ball *ball, unsigned layers);

// Eases the collider toward the true size, as far as there is room for it.
void ball_grow(Sim *sim, Ball *ball);

void ball_set_dynamics(Sim *sim, const Ball *ball);
void ball_follow_physics(Sim *sim, Ball *ball);

// Sets the ball down at rest and at its true size, with the camera behind it.
void ball_place(Sim *sim, Ball *ball, vec3s centre);
