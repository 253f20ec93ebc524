#include "physics/stepping.hpp"

#include "physics/maths.h"

namespace {

constexpr btScalar MOST_TURN = SIMD_PI / 4; // in one step

btTransform advanced(const btTransform &from, const btVector3 &linear, const btVector3 &angular,
                     btScalar seconds) {
    btVector3 origin = from.getOrigin() + linear * seconds;
    btScalar spin = angular.length();
    if (spin < SIMD_EPSILON)
        return btTransform(from.getBasis(), origin);
    double half_turn = btMin(spin * seconds, MOST_TURN) / 2;
    btVector3 axis = angular * btScalar(maths_sin(half_turn) / spin);
    btQuaternion turn(axis.x(), axis.y(), axis.z(), btScalar(maths_cos(half_turn)));
    return btTransform((turn * from.getRotation()).normalized(), origin);
}

btTransform advanced(const btRigidBody &body, btScalar seconds) {
    return advanced(body.getWorldTransform(), body.getLinearVelocity(), body.getAngularVelocity(),
                    seconds);
}

btScalar share_kept(btScalar damping, btScalar seconds) {
    return damping > 0 ? btScalar(maths_pow(1 - damping, seconds)) : 1;
}

} // namespace

// Moves bodies out of their overlaps, and leaves Bullet none of that to do.
btScalar Solver::solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int count,
                                               const btContactSolverInfo &info) {
    for (int i = 0; i < m_tmpSolverBodyPool.size(); i++) {
        btSolverBody &body = m_tmpSolverBodyPool[i];
        body.m_worldTransform =
            advanced(body.m_worldTransform, body.m_pushVelocity,
                     body.m_turnVelocity * info.m_splitImpulseTurnErp, info.m_timeStep);
        body.m_pushVelocity.setZero();
        body.m_turnVelocity.setZero();
    }
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, count, info);
}

void DynamicsWorld::predictUnconstraintMotion(btScalar seconds) {
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        btRigidBody &body = *m_nonStaticRigidBodies[i];
        body.setLinearVelocity(body.getLinearVelocity() *
                               share_kept(body.getLinearDamping(), seconds));
        body.setAngularVelocity(body.getAngularVelocity() *
                                share_kept(body.getAngularDamping(), seconds));
        body.setInterpolationWorldTransform(advanced(body, seconds));
    }
}

void DynamicsWorld::integrateTransforms(btScalar seconds) {
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++)
        m_nonStaticRigidBodies[i]->proceedToTransform(
            advanced(*m_nonStaticRigidBodies[i], seconds));
}
