// Bullet's world and solver, with their steps that call the C library's sines and powers done by
// maths.h instead.
#pragma once

#include <btBulletDynamicsCommon.h>

class Solver : public btSequentialImpulseConstraintSolver {
protected:
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int count,
                                           const btContactSolverInfo &info) override;
};

class DynamicsWorld : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

protected:
    void predictUnconstraintMotion(btScalar seconds) override;
    // Those are for continuous collision, which no body uses.
    void createPredictiveContacts(btScalar) override {
    }
    void integrateTransforms(btScalar seconds) override;
};
