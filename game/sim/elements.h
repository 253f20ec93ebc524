// Altars, which change a ball's element, the barriers that yield to each, the gates that open
// at a size, and the finish.
#pragma once

#include "sim/state.h"

// Each multiplies the neutral ball's.
typedef struct {
    float weight, gravity, speed, acceleration, grip;
} ElementTraits;

const ElementTraits *elements_traits(const Ball *ball);

// Enlists a piece of scenery, and gives it a body if it starts solid.
void elements_add(Sim *sim, int piece, ShapeId shape, double volume_m3);
// It has gone with the assembly that it stood in, and counts as open from then on.
void elements_remove(Sim *sim, int index);

// Before the step, so that a barrier has gone before the ball would crash into it.
void elements_meet(Sim *sim, Ball *ball);
// After the drive.
void elements_lift(Sim *sim, Ball *ball);

// As an altar would, for a planner that tries a course in a spare round.
void elements_give(Ball *ball, Element element);
// A gate, a hedge or a wall goes, and water turns solid.
void elements_open(Sim *sim, int index);

// The rest only read, so that a planner can ask the same questions as the game.

// These two give NO_LANDMARK for none. The next is the shut one that opens soonest.
int elements_gate_of(const Sim *sim, const Hit *hit);
int elements_next_gate(const Sim *sim);
// The box round all its parts, in the world.
Bounds elements_bounds(const Sim *sim, int landmark);
vec3s elements_nearest_point(const Sim *sim, int landmark, vec3s from);
bool elements_touches(const Sim *sim, int landmark, vec3s centre, float radius_m);

// Whether a ball here is under water that is not frozen.
bool elements_drowns(const Sim *sim, vec3s centre);
