#include "physics/distance.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>

namespace {

constexpr btScalar HULL_ACCURACY = 1e-3;

btVector3 direction_or_up(const btVector3 &v) {
    return v.fuzzyZero() ? btVector3(0, 1, 0) : v.normalized();
}

Gap to_box(const btVector3 &half_size, const btVector3 &point) {
    btVector3 beyond = point.absolute() - half_size, outside = beyond;
    outside.setMax(btVector3(0, 0, 0));
    Gap gap = {outside.length(), btVector3(0, 0, 0)};
    if (gap.distance > 0) {
        gap.normal = outside / gap.distance;
    } else {
        gap.distance = beyond[beyond.maxAxis()];
        gap.normal[beyond.maxAxis()] = 1;
    }
    for (int axis = 0; axis < 3; axis++)
        gap.normal[axis] *= point[axis] < 0 ? -1 : 1;
    return gap;
}

// In the plane through its axis and the point, a cylinder is a rectangle.
Gap to_cylinder(const btVector3 &half_size, const btVector3 &point) {
    btVector3 across(point.x(), 0, point.z());
    btVector3 outward = across.fuzzyZero() ? btVector3(1, 0, 0) : across.normalized();
    Gap gap = to_box(btVector3(half_size.x(), half_size.y(), BT_LARGE_FLOAT),
                     btVector3(across.length(), point.y(), 0));
    gap.normal = outward * gap.normal.x() + btVector3(0, gap.normal.y(), 0);
    return gap;
}

btPointCollector search_nearest(const btConvexShape &a, const btTransform &at_a,
                                const btConvexShape &b, const btTransform &at_b) {
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver penetration;
    btGjkPairDetector detector(&a, &b, &simplex, &penetration);
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = at_a;
    input.m_transformB = at_b;
    btPointCollector nearest;
    detector.getClosestPoints(input, nearest, nullptr);
    return nearest;
}

// In single precision the far corners of a wide floor cost millimetres, so only the part of a box
// that is near the other shape is searched.
btPointCollector nearest_points(const btConvexShape &a, const btTransform &at_a,
                                const btConvexShape &b, const btTransform &at_b) {
    if (btIsDoublePrecision() || b.getShapeType() != BOX_SHAPE_PROXYTYPE)
        return search_nearest(a, at_a, b, at_b);
    btVector3 half_size = static_cast<const btBoxShape &>(b).getHalfExtentsWithMargin(), low, high;
    a.getAabb(at_b.inverseTimes(at_a), low, high);
    btVector3 room = btVector3(1, 1, 1) * (low.distance(high) + 2 * b.getMargin());
    low.setMin(half_size);
    high.setMax(-half_size);
    (low -= room).setMax(-half_size);
    (high += room).setMin(half_size);
    btBoxShape part((high - low) / 2);
    part.setMargin(b.getMargin());
    return search_nearest(a, at_a, part, btTransform(at_b.getBasis(), at_b((low + high) / 2)));
}

// A true nearest point has no part of the hull in front of its plane.
bool is_nearest(const btConvexShape &hull, const btVector3 &point, const Gap &gap) {
    btScalar to_plane = gap.normal.dot(point - hull.localGetSupportingVertex(gap.normal));
    return gap.distance - to_plane <= TOUCHING + HULL_ACCURACY * gap.distance;
}

Gap to_hull(const btConvexShape &hull, const btVector3 &point) {
    const btTransform &origin = btTransform::getIdentity();
    btGjkEpaSolver2::sResults results;
    results.normal.setZero();
    btScalar distance = btGjkEpaSolver2::SignedDistance(point, 0, &hull, origin, results);
    // The solver gives up on a point that lies just on the hull's inner skin.
    if (distance >= BT_LARGE_FLOAT || results.normal.length2() < btScalar(0.5))
        return {-hull.getMargin(), direction_or_up(point)};
    Gap gap = {distance, results.normal};
    if (distance <= 0 || is_nearest(hull, point, gap))
        return gap;
    // It also stops short now and then, on meeting a corner again. Bullet's other one does not.
    btPointCollector nearest =
        nearest_points(btSphereShape(0), btTransform(origin.getBasis(), point), hull, origin);
    return nearest.m_hasResult ? Gap{nearest.m_distance, nearest.m_normalOnBInWorld} : gap;
}

} // namespace

Gap distance_to(const btConvexInternalShape &convex, const btVector3 &point) {
    btScalar margin = convex.getMarginNV();
    btVector3 half_size = convex.getImplicitShapeDimensions() + btVector3(margin, margin, margin);
    switch (convex.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE:
        return to_box(half_size, point);
    case CYLINDER_SHAPE_PROXYTYPE:
        return to_cylinder(half_size, point);
    case SPHERE_SHAPE_PROXYTYPE:
        return {point.length() - convex.getMargin(), direction_or_up(point)};
    default:
        return to_hull(convex, point);
    }
}

btScalar distance_travelled(const btConvexInternalShape &convex, const btVector3 &from,
                            const btVector3 &direction, btScalar length, btScalar radius,
                            Gap &gap) {
    return distance_advanced(convex, from, direction, length, radius, gap);
}

btScalar distance_between(const btConvexShape &a, const btTransform &at_a, const btConvexShape &b,
                          const btTransform &at_b) {
    btPointCollector nearest = nearest_points(a, at_a, b, at_b);
    return nearest.m_hasResult ? nearest.m_distance : 0;
}

bool distance_between(const btConvexShape &a, const btTransform &at_a, const btConvexShape &b,
                      const btTransform &at_b, btVector3 &point, Gap &gap) {
    btPointCollector nearest = nearest_points(a, at_a, b, at_b);
    if (nearest.m_hasResult) {
        point = nearest.m_pointInWorld;
        gap = {nearest.m_distance, nearest.m_normalOnBInWorld};
    }
    return nearest.m_hasResult;
}
