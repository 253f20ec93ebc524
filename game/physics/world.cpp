#include "physics/world.hpp"

#include <cstdio>

namespace {

// Bullet's margins and thresholds suit things a unit or so across, so the first ball is made 2.5.
constexpr btScalar FINEST_IN_UNITS = 2.5, GREATEST_SCALE = 500;
// In single precision a large world must shrink too, or its rounding outgrows those thresholds.
constexpr btScalar LEAST_SCALE = sizeof(btScalar) == sizeof(double) ? 1 : 1e-3;
constexpr btScalar NEIGHBOUR_MARGIN = 0.05, SLEEPING_FRICTION = 0.8;
constexpr btScalar OVERLAP_UNDONE = 0.4; // in a step; with less, stacks sag as they wake
constexpr btScalar RESTING_OVERLAP = 0.001;
constexpr btScalar PROP_RESTITUTION = 0.001;
constexpr uint64_t LINGER_STEPS = 30;
constexpr int SOLVER_ITERATIONS = 16, MOST_ITERATIONS = 150, SOLVER_WORK = 2000;
constexpr btScalar SOLVED_RESIDUAL = 1e-8;

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 1024;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 1024;
    return info;
}

const Live &live_of(const btCollisionObject *object) {
    return *static_cast<const Live *>(object->getUserPointer());
}

void bring_in_neighbours(Physics &physics, const Live &mover, btScalar seconds) {
    btDbvtVolume reach = mover.box;
    btScalar spin = mover.rigid.getAngularVelocity().length() * reach.Extents().length() * seconds;
    reach.Expand(btVector3(1, 1, 1) * (NEIGHBOUR_MARGIN + spin));
    reach.SignedExpand(mover.rigid.getLinearVelocity() * seconds);
    // The corners of a large ball's box can hold thousands of props.
    bool is_ball = physics.bodies[mover.body].def.layer == PHYSICS_BALL;
    btVector3 centre = mover.rigid.getWorldTransform().getOrigin();
    btScalar radius = physics.shape_of(physics.bodies[mover.body]).round_reach + NEIGHBOUR_MARGIN +
                      mover.rigid.getLinearVelocity().length() * seconds;
    auto overlaps = [&](const btDbvtVolume &box) {
        if (!Intersect(box, reach))
            return false;
        btVector3 nearest = centre;
        nearest.setMax(box.Mins());
        nearest.setMin(box.Maxs());
        return !is_ball || nearest.distance2(centre) <= radius * radius;
    };
    auto bring_in = [&](int index) {
        Body &body = physics.bodies[index];
        if (body.def.volume_m3 <= mover.passes_through_m3)
            return;
        if (!body.live)
            physics.enter_world(uint32_t(index), 0);
        body.live->needed_step = physics.step;
    };
    for (auto &size_class : physics.classes) {
        if (size_class->layer != PHYSICS_SENSOR && size_class->most_m3 > mover.passes_through_m3)
            tree_walk(size_class->tree.root(), overlaps, bring_in);
    }
}

void send_out_unneeded(Physics &physics) {
    for (size_t slot = physics.lives.size(); slot-- > 0;) {
        Body &body = physics.bodies[physics.lives[slot]->body];
        if (body.leaf && physics.step - body.live->needed_step > LINGER_STEPS)
            physics.leave_world(body);
    }
}

} // namespace

bool Dispatcher::needsCollision(const btCollisionObject *a, const btCollisionObject *b) {
    const Live &first = live_of(a), &second = live_of(b);
    return physics.bodies[first.body].def.volume_m3 > second.passes_through_m3 &&
           physics.bodies[second.body].def.volume_m3 > first.passes_through_m3 &&
           btCollisionDispatcher::needsCollision(a, b);
}

Physics::Physics(btScalar units_per_metre)
    : scale(units_per_metre), configuration(small_pools()), dispatcher(&configuration, *this),
      world(&dispatcher, &broadphase, &solver, &configuration) {
    shell_register_contacts(dispatcher);
    if (!btIsDoublePrecision())
        box_register_contacts(dispatcher);
    world.setGravity(btVector3(0, 0, 0));
    world.setForceUpdateAllAabbs(false);
    btContactSolverInfo &info = world.getSolverInfo();
    info.m_numIterations = SOLVER_ITERATIONS;
    info.m_leastSquaresResidualThreshold = SOLVED_RESIDUAL;
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    // Every overlap is undone by moving the bodies, never by giving them speed.
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_erp2 = OVERLAP_UNDONE;
    // Pieces of a compound lose their contacts the moment their boxes part, so they rest a hair in.
    info.m_linearSlop = RESTING_OVERLAP;
    bodies.emplace_back(); // index 0 is the null handle's
}

Physics::~Physics() {
    while (!lives.empty())
        leave_world(bodies[lives.back()->body]);
}

Tree &Physics::tree_of(const Body &body) {
    double volume_m3 = body.def.volume_m3;
    // Most queries want every fixed prop from some size up, so those are in fewer, wider classes.
    int shift = body.def.layer == PHYSICS_LOOSE ? 2 : 3;
    SizeClass *&size_class = class_by_key[{body.def.layer, std::ilogb(volume_m3) >> shift}];
    if (!size_class) {
        size_class = classes.emplace_back(std::make_unique<SizeClass>()).get();
        size_class->layer = body.def.layer;
    }
    size_class->least_m3 = std::min(size_class->least_m3, volume_m3);
    size_class->most_m3 = std::max(size_class->most_m3, volume_m3);
    return size_class->tree;
}

btDbvtVolume Physics::box_of(const Body &body) const {
    btVector3 low, high;
    shape_of(body).compound.getAabb(transform_of(body), low, high);
    return btDbvtVolume::FromMM(low, high);
}

void Physics::enter_world(uint32_t index, btScalar mass) {
    Body &body = bodies[index];
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape_of(body).compound);
    info.m_startWorldTransform = to_units(body.def.pose);
    info.m_friction = SLEEPING_FRICTION;
    lives.push_back(std::make_unique<Live>(info, index));
    body.live = lives.back().get();
    body.live->slot = lives.size() - 1;
    btRigidBody &rigid = body.live->rigid;
    rigid.setUserPointer(body.live);
    rigid.setFlags(BT_DISABLE_WORLD_GRAVITY);
    if (mass > 0)
        rigid.setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(&rigid);
    // Bullet multiplies the two bodies' restitutions. That of a prop is made tiny and that of a
    // springy surface huge, so that props bounce off the surface and not off each other.
    rigid.setRestitution(mass > 0 && body.def.layer != PHYSICS_BALL ? PROP_RESTITUTION : 0);
    apply_extras(body);
}

void Physics::apply_extras(const Body &body) const {
    if (!body.extras || !body.live)
        return;
    btRigidBody &rigid = body.live->rigid;
    const BodyTraits &traits = body.extras->traits;
    if (!rigid.isStaticObject())
        return;
    const Velocity &carrying = body.extras->carrying;
    rigid.setRestitution(traits.bounce / PROP_RESTITUTION);
    rigid.setFriction(SLEEPING_FRICTION * traits.friction);
    // The solver heeds the velocity of a kinematic body, and not that of a static one.
    rigid.setCollisionFlags(rigid.getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
    rigid.setLinearVelocity(to_units(carrying.linear));
    rigid.setAngularVelocity(btVector3(carrying.angular.x, carrying.angular.y, carrying.angular.z));
}

void Physics::leave_world(Body &body) {
    size_t slot = body.live->slot;
    if (body.live->hinge)
        world.removeConstraint(body.live->hinge.get());
    world.removeRigidBody(&body.live->rigid);
    body.live = nullptr;
    std::swap(lives[slot], lives.back());
    lives[slot]->slot = slot;
    lives.pop_back();
}

Physics *physics_create(float finest_m) {
    return new Physics(btClamped(FINEST_IN_UNITS / finest_m, LEAST_SCALE, GREATEST_SCALE));
}

void physics_destroy(Physics *physics) {
    delete physics;
}

void physics_step(Physics *physics, float seconds) {
    physics->step++;
    for (Live *mover : physics->awake) {
        mover->box = physics->box_of(physics->bodies[mover->body]);
        bring_in_neighbours(*physics, *mover, seconds);
    }
    send_out_unneeded(*physics);
    physics->world.stepSimulation(seconds, 0);
    for (Live *mover : physics->awake)
        mover->box = physics->box_of(physics->bodies[mover->body]);
}

void physics_expect_stacks(Physics *physics, bool expected) {
    int affordable = SOLVER_WORK / int(physics->awake.size() + 1);
    physics->world.getSolverInfo().m_numIterations =
        btClamped(expected ? affordable : 0, SOLVER_ITERATIONS, MOST_ITERATIONS);
}

void physics_tidy(Physics *physics) {
    for (auto &size_class : physics->classes)
        size_class->tree.root();
}

Hits physics_contacts(Physics *physics) {
    physics->hits.clear();
    for (int i = 0; i < physics->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *physics->dispatcher.getManifoldByIndexInternal(i);
        // Each is told from the side of whichever body stands still.
        bool flipped = manifold.getBody0()->isStaticObject();
        const BodyDef &def =
            physics->bodies[live_of(flipped ? manifold.getBody0() : manifold.getBody1()).body].def;
        for (int j = 0; j < manifold.getNumContacts(); j++) {
            const btManifoldPoint &point = manifold.getContactPoint(j);
            if (point.getAppliedImpulse() > 0)
                physics->hits.push_back(
                    {def.layer, def.tag, physics->to_metres(point.getPositionWorldOnB()),
                     to_direction(flipped ? -point.m_normalWorldOnB : point.m_normalWorldOnB),
                     float(point.getDistance() / physics->scale), 0, false});
        }
    }
    return {physics->hits.data(), int(physics->hits.size())};
}

int physics_live_count(const Physics *physics) {
    return int(physics->lives.size());
}

const char *physics_version(void) {
    static thread_local char version[32];
    snprintf(version, sizeof version, "%d.%02d %s", btGetVersion() / 100, btGetVersion() % 100,
             btIsDoublePrecision() ? "double" : "single");
    return version;
}
