// From a point to one convex piece, in the piece's own frame. Exact for boxes, spheres and
// cylinders, which keeps casts true even against scenery a thousand times the size of the ball.
#pragma once

#include <btBulletCollisionCommon.h>

constexpr btScalar TOUCHING = 1e-4, GRAZING = 1e-5;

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

// The same with the nearest point of `b`, and the normal out of it. Fails where the solver does.
bool distance_between(const btConvexShape &a, const btTransform &at_a, const btConvexShape &b,
                      const btTransform &at_b, btVector3 &point, Gap &gap);

// Conservative advancement: a convex piece lies wholly behind the plane through its nearest point,
// so the sphere can always go as far as that plane.
template <typename Convex>
btScalar distance_advanced(const Convex &convex, const btVector3 &from, const btVector3 &direction,
                           btScalar length, btScalar radius, Gap &gap) {
    constexpr int MOST_ADVANCES = 32;
    btScalar travelled = 0;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        gap = distance_to(convex, from + direction * travelled);
        btScalar closing = -gap.normal.dot(direction), room = gap.distance - radius;
        if (gap.distance < -TOUCHING)
            return travelled;
        if (closing < GRAZING)
            return -1;
        if (room < TOUCHING)
            return travelled;
        travelled += room / closing;
        if (travelled > length)
            return -1;
    }
    return travelled;
}
