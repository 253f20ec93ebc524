// Bullet's own contacts with triangles make a ball hop, and a box trip, at every inner edge.
#include "physics/shell.hpp"

#include <BulletCollision/CollisionDispatch/btActivatingCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include <utility>

namespace {

// Works in the shell's frame.
struct ContactFinder : btTriangleCallback {
    const ShellShape &shell;
    const btTransform &shell_at;
    const btConvexShape &convex;
    btTransform convex_at;
    btManifoldResult &result;
    btScalar within;

    ContactFinder(const btCollisionObjectWrapper &mover, const btCollisionObjectWrapper &scenery,
                  btManifoldResult &contacts)
        : shell(*static_cast<const ShellShape *>(scenery.getCollisionShape())),
          shell_at(scenery.getWorldTransform()),
          convex(*static_cast<const btConvexShape *>(mover.getCollisionShape())),
          convex_at(shell_at.inverseTimes(mover.getWorldTransform())), result(contacts),
          within(contacts.getPersistentManifold()->getContactBreakingThreshold()) {
    }

    void offer(int index, const btVector3 &point, const Gap &gap) {
        if (gap.distance < within && shell.is_exposed(index, point, gap.normal))
            result.addContactPoint(shell_at.getBasis() * gap.normal, shell_at * point,
                                   gap.distance);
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
        if (distance_between(convex, convex_at, triangle.as_convex(), btTransform::getIdentity(),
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
