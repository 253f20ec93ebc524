#include "physics/plain.h"

#include "physics/world.hpp"

#include <deque>

namespace {

constexpr float PROP_GRAVITY = 9.81f, PROP_KG_PER_M3 = 600;
constexpr int STICKY_GROUP = 1 << 6; // the first that Bullet leaves free

// A compound of one piece would only slow the baseline down.
btCollisionShape *simplest_form(Shape &shape) {
    bool is_bare = shape.pieces.size() == 1 &&
                   shape.compound.getChildTransform(0) == btTransform::getIdentity();
    return is_bare ? static_cast<btCollisionShape *>(shape.pieces[0].convex.get())
                   : &shape.compound;
}

struct EveryPair : btOverlapCallback {
    bool processOverlap(btBroadphasePair &) override {
        return true;
    }
};

} // namespace

struct Plain {
    explicit Plain(const Physics &physics)
        : original(physics), dispatcher(&configuration),
          world(&dispatcher, &broadphase, &solver, &configuration) {
    }
    // Otherwise the world searches every pair once for each body that it lets go of.
    ~Plain() {
        EveryPair every_pair;
        broadphase.getOverlappingPairCache()->processAllOverlappingPairs(&every_pair, &dispatcher);
    }

    btRigidBody &make_rigid(const Body &body, btCollisionShape *shape, btScalar mass) {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
        info.m_startWorldTransform = original.transform_of(body);
        if (mass > 0)
            shape->calculateLocalInertia(mass, info.m_localInertia);
        return rigids.emplace_back(info);
    }

    const Physics &original;
    std::deque<btRigidBody> rigids;
    btRigidBody *ball = nullptr;
    btSphereShape *core = nullptr;
    std::unique_ptr<btCompoundShape> compound;

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world;
};

Plain *plain_copy(const Physics *original, BodyId ball_id) {
    auto *plain = new Plain(*original);
    btDiscreteDynamicsWorld &world = plain->world;
    world.getSolverInfo() = original->world.getSolverInfo();
    world.setGravity(original->to_units(v3(0, -PROP_GRAVITY, 0)));
    world.setForceUpdateAllAabbs(false); // by default, sleeping bodies are measured on every step

    const Body &ball = original->bodies[ball_id.index];
    for (const Body &body : original->bodies) {
        if (&body == &ball || (!body.leaf && !body.live))
            continue;
        btCollisionShape *shape = simplest_form(original->shape_of(body));
        if (body.def.layer & PHYSICS_SOLID) {
            world.addRigidBody(&plain->make_rigid(body, shape, 0));
            continue;
        }
        btRigidBody &rigid =
            plain->make_rigid(body, shape, btScalar(PROP_KG_PER_M3 * body.def.volume_m3));
        bool sticks = body.def.volume_m3 <= ball.live->passes_through_m3;
        world.addRigidBody(&rigid, sticks ? STICKY_GROUP : btBroadphaseProxy::DefaultFilter,
                           btBroadphaseProxy::AllFilter);
        rigid.setActivationState(ISLAND_SLEEPING);
    }

    plain->core = static_cast<btSphereShape *>(original->shape_of(ball).pieces[0].convex.get());
    plain->ball = &plain->make_rigid(ball, plain->core, ball.live->rigid.getMass());
    plain->ball->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(plain->ball, btBroadphaseProxy::DefaultFilter, ~STICKY_GROUP);
    plain->ball->setGravity(ball.live->rigid.getGravity());
    return plain;
}

void plain_destroy(Plain *plain) {
    delete plain;
}

void plain_step(Plain *plain, vec3s velocity, float seconds) {
    btRigidBody &ball = *plain->ball;
    btVector3 level = plain->original.to_units(v3_flat(velocity));
    ball.setLinearVelocity(level + btVector3(0, ball.getLinearVelocity().y(), 0));
    ball.setAngularVelocity(btVector3(0, 1, 0).cross(level) / plain->core->getRadius());
    plain->world.stepSimulation(seconds, 0);
}

void plain_rebuild_ball(Plain *plain, ShapeId shape, const Pose *poses, int count) {
    const Physics &original = plain->original;
    auto compound = std::make_unique<btCompoundShape>(true, count + 1);
    compound->addChildShape(btTransform::getIdentity(), plain->core);
    btCollisionShape *child = simplest_form(*original.shapes[shape.index - 1]);
    for (int i = 0; i < count; i++)
        compound->addChildShape(original.to_units(poses[i]), child);

    btRigidBody &ball = *plain->ball;
    plain->broadphase.getOverlappingPairCache()->cleanProxyFromPairs(ball.getBroadphaseHandle(),
                                                                     &plain->dispatcher);
    btVector3 inertia;
    compound->calculateLocalInertia(ball.getMass(), inertia);
    ball.setCollisionShape(compound.get());
    ball.setMassProps(ball.getMass(), inertia);
    ball.updateInertiaTensor();
    plain->compound = std::move(compound);
}

int plain_awake_count(const Plain *plain) {
    int count = 0;
    for (const btRigidBody &rigid : plain->rigids)
        count += rigid.isActive();
    return count;
}
