// The camera on its leash. It is dragged along behind the ball at a held pitch, and a sphere cast
// from the ball keeps it out of scenery: it moves in at once, rises or ducks when squeezed, and
// eases back out. It can also be bound to a body, and then turns with that.
#pragma once

#include "sim/state.h"

void camera_init(const Sim *sim, Camera *camera);

// Puts the camera in its place with no easing.
void camera_cut(Sim *sim, Ball *ball);

void camera_update(Sim *sim, Ball *ball, Input input);

// `offset` is in the frame of the prop, or of the ball for NO_PROP.
void camera_bind(Camera *camera, int prop, Pose offset);

// Of a camera that has no roll.
versors camera_rotation(float heading_rad, float pitch_down_rad);
