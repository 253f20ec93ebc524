#include "physics/world.hpp"

#include <algorithm>

namespace {

constexpr btScalar LEAST_INERTIA_SHARE = 0.08;

const Body *find(const Physics *physics, BodyId id) {
    bool current = id.index > 0 && id.index < physics->bodies.size() &&
                   physics->bodies[id.index].generation == id.generation;
    return current ? &physics->bodies[id.index] : nullptr;
}

Body *find(Physics *physics, BodyId id) {
    return const_cast<Body *>(find(const_cast<const Physics *>(physics), id));
}

Live *find_awake(const Physics *physics, BodyId id) {
    const Body *body = find(physics, id);
    return body && !body->leaf ? body->live : nullptr;
}

// Takes the body out of its tree, the awake list and Bullet's world.
void withdraw(Physics &physics, Body &body) {
    if (body.leaf)
        physics.tree_of(body).remove(body.leaf);
    else
        physics.awake.erase(std::find(physics.awake.begin(), physics.awake.end(), body.live));
    body.leaf = nullptr;
    if (body.live)
        physics.leave_world(body);
}

void lay_to_sleep(Physics &physics, uint32_t index) {
    Body &body = physics.bodies[index];
    body.leaf = physics.tree_of(body).insert(physics.box_of(body), int(index));
}

BodyExtras &extras_of(Body &body) {
    if (!body.extras)
        body.extras = std::make_unique<BodyExtras>();
    return *body.extras;
}

void hang(Physics &physics, Live &live, const Hinge &hinge, Pose hung_at) {
    btVector3 axis = physics.to_units(hinge.axis).normalized();
    btTransform on_body(shortestArcQuat(btVector3(0, 0, 1), axis), physics.to_units(hinge.at));
    live.hinge = std::make_unique<btHingeConstraint>(live.rigid, physics.hinge_post, on_body,
                                                     physics.to_units(hung_at) * on_body);
    physics.world.addConstraint(live.hinge.get());
}

} // namespace

BodyId physics_body_create(Physics *physics, const BodyDef *def) {
    const versors &rotation = def->pose.rotation;
    if (def->shape.index == 0 || def->shape.index > physics->shapes.size() ||
        !is_finite(def->pose.position) || !std::isnormal(glms_quat_dot(rotation, rotation)))
        return {};
    if (physics->free_bodies.empty()) {
        physics->free_bodies.push_back(uint32_t(physics->bodies.size()));
        physics->bodies.emplace_back();
    }
    uint32_t index = physics->free_bodies.back();
    physics->free_bodies.pop_back();
    physics->bodies[index].def = *def;
    lay_to_sleep(*physics, index);
    return {index, physics->bodies[index].generation};
}

void physics_body_destroy(Physics *physics, BodyId id) {
    Body *body = find(physics, id);
    if (!body)
        return;
    withdraw(*physics, *body);
    body->generation++;
    body->extras.reset();
    physics->free_bodies.push_back(id.index);
}

void physics_body_set_traits(Physics *physics, BodyId id, BodyTraits traits) {
    Body *body = find(physics, id);
    if (!body || !std::isfinite(traits.friction + traits.bounce))
        return;
    extras_of(*body).traits = traits;
    physics->apply_extras(*body);
}

void physics_body_set_carrying(Physics *physics, BodyId id, Velocity velocity) {
    Body *body = find(physics, id);
    if (!body || !body->leaf || !is_finite(velocity.linear) || !is_finite(velocity.angular))
        return;
    extras_of(*body).carrying = velocity;
    physics->apply_extras(*body);
}

void physics_body_wake(Physics *physics, BodyId id, const Dynamics *dynamics) {
    Body *body = find(physics, id);
    float sum = dynamics->mass + dynamics->inertia_scale + dynamics->gravity + dynamics->friction +
                dynamics->linear_damping + dynamics->angular_damping;
    if (!body || !std::isfinite(sum) || dynamics->mass <= 0)
        return;
    // Bullet's solver ignores a body whose inverse mass is below its epsilon, which in single
    // precision is a box of a few hundred metres. Only the ratios of masses matter.
    btScalar mass = dynamics->mass * (btIsDoublePrecision() ? 1 : physics->scale * physics->scale);
    if (body->leaf) {
        withdraw(*physics, *body);
        physics->enter_world(id.index, mass);
        body->live->box = physics->box_of(*body);
        physics->awake.push_back(body->live);
        if (body->extras)
            body->extras->carrying = {};
        if (dynamics->hinge)
            hang(*physics, *body->live, *dynamics->hinge, dynamics->hung_at);
    }
    btRigidBody &rigid = body->live->rigid;
    btVector3 inertia;
    rigid.getCollisionShape()->calculateLocalInertia(mass, inertia);
    // A pencil would spin about its length faster than a step can follow.
    inertia.setMax(btVector3(1, 1, 1) * inertia[inertia.maxAxis()] * LEAST_INERTIA_SHARE);
    rigid.setMassProps(mass, inertia * dynamics->inertia_scale);
    rigid.updateInertiaTensor();
    rigid.setGravity(physics->to_units(v3(0, -dynamics->gravity, 0)));
    rigid.setFriction(dynamics->friction * (body->extras ? body->extras->traits.friction : 1));
    rigid.setDamping(dynamics->linear_damping, dynamics->angular_damping);
    body->live->passes_through_m3 = dynamics->passes_through_m3;
}

void physics_body_sleep(Physics *physics, BodyId id) {
    if (!find_awake(physics, id))
        return;
    Body &body = physics->bodies[id.index];
    body.def.pose = physics_body_pose(physics, id);
    withdraw(*physics, body);
    lay_to_sleep(*physics, id.index);
}

Pose physics_body_pose(const Physics *physics, BodyId id) {
    const Live *live = find_awake(physics, id);
    if (!live)
        return find(physics, id) ? find(physics, id)->def.pose : pose_at(V3_ZERO);
    const btTransform &transform = live->rigid.getWorldTransform();
    btQuaternion q = transform.getRotation();
    return pose_of(physics->to_metres(transform.getOrigin()),
                   glms_quat_init(float(q.x()), float(q.y()), float(q.z()), float(q.w())));
}

Bounds physics_body_bounds(const Physics *physics, BodyId id) {
    const Body *body = find(physics, id);
    if (!body)
        return bounds_empty();
    const btDbvtVolume &box = body->leaf ? body->leaf->volume : body->live->box;
    return {physics->to_metres(box.Mins()), physics->to_metres(box.Maxs())};
}

Velocity physics_body_velocity(const Physics *physics, BodyId id) {
    const Live *live = find_awake(physics, id);
    if (!live) {
        const Body *body = find(physics, id);
        return body && body->extras ? body->extras->carrying : Velocity{};
    }
    return {physics->to_metres(live->rigid.getLinearVelocity()),
            to_direction(live->rigid.getAngularVelocity())};
}

void physics_body_place(Physics *physics, BodyId id, Pose pose) {
    Body *body = find(physics, id);
    if (!body || !body->leaf || !is_finite(pose.position) ||
        !std::isnormal(glms_quat_dot(pose.rotation, pose.rotation)))
        return;
    body->def.pose = pose;
    if (body->live) {
        body->live->rigid.setCenterOfMassTransform(physics->to_units(pose));
        physics->world.updateSingleAabb(&body->live->rigid);
    }
    physics->tree_of(*body).move(body->leaf, physics->box_of(*body));
}

void physics_body_move(Physics *physics, BodyId id, vec3s position) {
    Live *live = find_awake(physics, id);
    if (!live || !is_finite(position))
        return;
    btTransform transform(live->rigid.getWorldTransform().getBasis(), physics->to_units(position));
    live->rigid.setCenterOfMassTransform(transform);
    live->box = physics->box_of(physics->bodies[id.index]);
}

void physics_body_set_velocity(Physics *physics, BodyId id, Velocity velocity) {
    Live *live = find_awake(physics, id);
    if (!live || !is_finite(velocity.linear) || !is_finite(velocity.angular))
        return;
    live->rigid.setLinearVelocity(physics->to_units(velocity.linear));
    live->rigid.setAngularVelocity(
        btVector3(velocity.angular.x, velocity.angular.y, velocity.angular.z));
}
