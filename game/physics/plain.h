// Bullet used the ordinary way, as the benchmark's baseline: every body is in the world, props
// sleep by Bullet's own rules, and what sticks to the ball is a child of one compound shape.
#pragma once

#include "physics/physics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Plain Plain;

// The same bodies, shapes, scale and solver settings, with every prop asleep and `ball`, which must
// be awake, as a bare sphere. It passes through what it would pick up, at no cost. The shapes are
// borrowed, so `original` must outlive the copy and not be stepped.
Plain *plain_copy(const Physics *original, BodyId ball);
void plain_destroy(Plain *plain);

// One step, with the ball rolling at this level velocity.
void plain_step(Plain *plain, vec3s velocity, float seconds);

// Gives the ball a new compound: its sphere, and `shape` at each of the poses.
void plain_rebuild_ball(Plain *plain, ShapeId shape, const Pose *poses, int count);

int plain_awake_count(const Plain *plain);

#ifdef __cplusplus
}
#endif
