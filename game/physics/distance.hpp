// From a point to one convex piece, in the piece's own frame. Exact for boxes, spheres and
// cylinders, which keeps casts true even against scenery a thousand times the size of the ball.
#pragma once

#include <btBulletCollisionCommon.h>

struct Gap {
    btScalar distance; // negative inside
    btVector3 normal;  // out of the piece
};

Gap distance_to(const btConvexInternalShape &convex, const btVector3 &point);

// How far a sphere gets along a unit direction before it touches, or -1 if not within `length`.
btScalar distance_travelled(const btConvexInternalShape &convex, const btVector3 &from,
                            const btVector3 &direction, btScalar length, btScalar radius, Gap &gap);

// Between two pieces; negative where they overlap.
btScalar distance_between(const btConvexShape &a, const btTransform &at_a, const btConvexShape &b,
                          const btTransform &at_b);
