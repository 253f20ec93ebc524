// Bullet's own contacts with triangles make a ball hop, and a box trip, at every inner edge.
#include "physics/shell.hpp"

#include <BulletCollision/CollisionDispatch/btActivatingCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include <utility>

namespace {

// In contact thresholds. A piece that reaches deeper may only lean past the triangle's edge.
constexpr btScalar DEEPEST_ON_FACE = 4;

// Works in the shell's frame.
struct ContactFinder : btTriangleCallback {
    const ShellShape &shell;
    const btTransform &shell_at;
    const btConvexShape &convex;
    btTransform convex_at;
    btVector3 body_centre;
    btManifoldResult &result;
    btScalar within;

    ContactFinder(const btCollisionObjectWrapper &mover, const btCollisionObjectWrapper &scenery,
                  btManifoldResult &contacts)
        : shell(*static_cast<const ShellShape *>(scenery.getCollisionShape())),
          shell_at(scenery.getWorldTransform()),
          convex(*static_cast<const btConvexShape *>(mover.getCollisionShape())),
          convex_at(shell_at.inverseTimes(mover.getWorldTransform())),
          body_centre(
              shell_at.invXform(mover.getCollisionObject()->getWorldTransform().getOrigin())),
          result(contacts),
          within(contacts.getPersistentManifold()->getContactBreakingThreshold()) {
    }

    void offer(int index, const btVector3 &point, const Gap &gap) {
        if (gap.distance < within && shell.is_exposed(index, point, gap.normal))
            result.addContactPoint(shell_at.getBasis() * gap.normal, shell_at * point,
                                   gap.distance);
    }

    // Settles the usual cases without a search: the piece is clear of the triangle's plane, or its
    // lowest point is over the triangle.
    bool meets_face(const Triangle &triangle, int index) {
        btVector3 up = triangle.normal();
        up = up.dot(body_centre - triangle.corners[0]) < 0 ? -up : up;
        btVector3 lowest = convex_at * convex.localGetSupportingVertex(-up * convex_at.getBasis());
        btScalar height = up.dot(lowest - triangle.corners[0]);
        if (height >= within)
            return true;
        btVector3 below = lowest - up * height;
        if (height < -DEEPEST_ON_FACE * within ||
            triangle.nearest_to(below).distance2(below) > TOUCHING * TOUCHING)
            return false;
        offer(index, below, {height, up});
        return true;
    }

    void processTriangle(btVector3 *, int, int index) override {
        Triangle triangle = shell.triangle(index);
        if (convex.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
            Gap gap = distance_to(triangle, convex_at.getOrigin());
            offer(index, convex_at.getOrigin() - gap.normal * gap.distance,
                  {gap.distance - convex.getMargin(), gap.normal});
            return;
        }
        btVector3 point;
        Gap gap;
        if (!meets_face(triangle, index) &&
            distance_between(convex, convex_at, triangle.as_convex(), btTransform::getIdentity(),
                             point, gap))
            offer(index, point, gap);
    }
};

class ShellAlgorithm : public btActivatingCollisionAlgorithm {
public:
    ShellAlgorithm(const btCollisionAlgorithmConstructionInfo &info,
                   const btCollisionObjectWrapper *a, const btCollisionObjectWrapper *b)
        : btActivatingCollisionAlgorithm(info, a, b) {
    }
    ~ShellAlgorithm() override {
        if (manifold)
            m_dispatcher->releaseManifold(manifold);
    }

    void processCollision(const btCollisionObjectWrapper *mover,
                          const btCollisionObjectWrapper *scenery, const btDispatcherInfo &,
                          btManifoldResult *result) override {
        if (!mover->getCollisionShape()->isConvex())
            std::swap(mover, scenery);
        if (!manifold)
            manifold = m_dispatcher->getNewManifold(mover->getCollisionObject(),
                                                    scenery->getCollisionObject());
        result->setPersistentManifold(manifold);
        ContactFinder finder(*mover, *scenery, *result);
        btVector3 low, high, within(finder.within, finder.within, finder.within);
        finder.convex.getAabb(finder.convex_at, low, high);
        finder.shell.processAllTriangles(&finder, low - within, high + within);
        result->refreshContactPoints();
    }
    btScalar calculateTimeOfImpact(btCollisionObject *, btCollisionObject *,
                                   const btDispatcherInfo &, btManifoldResult *) override {
        return 1;
    }
    void getAllContactManifolds(btManifoldArray &manifolds) override {
        if (manifold)
            manifolds.push_back(manifold);
    }

private:
    btPersistentManifold *manifold = nullptr;
};

struct Maker : btCollisionAlgorithmCreateFunc {
    btCollisionAlgorithm *CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo &info,
                                                   const btCollisionObjectWrapper *a,
                                                   const btCollisionObjectWrapper *b) override {
        return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(ShellAlgorithm)))
            ShellAlgorithm(info, a, b);
    }
};

} // namespace

void shell_register_contacts(btCollisionDispatcher &dispatcher) {
    static Maker maker; // has no state
    for (int type = 0; type < CONCAVE_SHAPES_START_HERE; type++) {
        dispatcher.registerCollisionCreateFunc(type, CUSTOM_CONCAVE_SHAPE_TYPE, &maker);
        dispatcher.registerCollisionCreateFunc(CUSTOM_CONCAVE_SHAPE_TYPE, type, &maker);
    }
}
