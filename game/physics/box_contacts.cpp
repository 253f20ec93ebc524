// In single precision, Bullet's search for contacts with a floor far wider than the prop on it is a
// millimetre out, and props creep. Where a shape is over one face of a box, that face is a plane,
// and the contact is simply the shape's lowest point.
#include "physics/world.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>

namespace {

// The axis of the one face that the bounds lie over, or -1.
int face_under(const btVector3 &low, const btVector3 &high, const btVector3 &half_size) {
    int face = -1;
    for (int axis = 0; axis < 3; axis++) {
        if (low[axis] > -half_size[axis] && high[axis] < half_size[axis])
            continue;
        if (face >= 0 || btFabs(low[axis] + high[axis]) / 2 < half_size[axis])
            return -1;
        face = axis;
    }
    return face;
}

struct FaceAlgorithm : btConvexConvexAlgorithm {
    using btConvexConvexAlgorithm::btConvexConvexAlgorithm;

    void processCollision(const btCollisionObjectWrapper *a, const btCollisionObjectWrapper *b,
                          const btDispatcherInfo &info, btManifoldResult *result) override {
        bool box_is_first = a->getCollisionShape()->getShapeType() == BOX_SHAPE_PROXYTYPE;
        const btCollisionObjectWrapper *box = box_is_first ? a : b, *other = box_is_first ? b : a;
        const auto *shape = static_cast<const btConvexShape *>(other->getCollisionShape());
        btVector3 half_size = static_cast<const btBoxShape *>(box->getCollisionShape())
                                  ->getHalfExtentsWithMargin(),
                  low, high;
        btTransform in_box = box->getWorldTransform().inverseTimes(other->getWorldTransform());
        shape->getAabb(in_box, low, high);
        int face = face_under(low, high, half_size);
        // Bullet's own first pass is what makes the manifold.
        if (face < 0 || !getManifold()) {
            btConvexConvexAlgorithm::processCollision(a, b, info, result);
            return;
        }

        btVector3 up(0, 0, 0);
        up[face] = low[face] + high[face] > 0 ? 1 : -1;
        btVector3 lowest =
            in_box(shape->localGetSupportVertexWithoutMarginNonVirtual(-up * in_box.getBasis())) -
            up * shape->getMargin();
        btScalar gap = lowest.dot(up) - half_size[face];
        btVector3 normal = box->getWorldTransform().getBasis() * up;
        result->setPersistentManifold(const_cast<btPersistentManifold *>(getManifold()));
        if (box_is_first)
            result->addContactPoint(-normal, box->getWorldTransform()(lowest), gap);
        else
            result->addContactPoint(normal, box->getWorldTransform()(lowest - up * gap), gap);
        result->refreshContactPoints();
    }
};

struct Maker : btCollisionAlgorithmCreateFunc {
    btGjkEpaPenetrationDepthSolver solver; // has no state

    btCollisionAlgorithm *CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo &info,
                                                   const btCollisionObjectWrapper *a,
                                                   const btCollisionObjectWrapper *b) override {
        return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(FaceAlgorithm)))
            FaceAlgorithm(info.m_manifold, info, a, b, &solver, 0, 3);
    }
};

} // namespace

void box_register_contacts(btCollisionDispatcher &dispatcher) {
    static Maker maker;
    for (int type : {CONVEX_HULL_SHAPE_PROXYTYPE, CYLINDER_SHAPE_PROXYTYPE}) {
        dispatcher.registerCollisionCreateFunc(type, BOX_SHAPE_PROXYTYPE, &maker);
        dispatcher.registerCollisionCreateFunc(BOX_SHAPE_PROXYTYPE, type, &maker);
    }
}
