// The wrapper's own state. Lengths here are in Bullet's units: metres times `scale`.
#pragma once

#include "physics/physics.h"
#include "physics/shell.hpp"
#include "physics/stepping.hpp"
#include "physics/tree.hpp"

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <vector>

struct Piece {
    std::unique_ptr<btConvexInternalShape> convex;
    float width_m; // the middle one of its three sizes
};

struct Shape {
    std::vector<Piece> pieces;
    std::unique_ptr<ShellShape> shell; // in place of pieces
    btCompoundShape compound;
    btScalar round_reach =
        BT_LARGE_FLOAT; // from its origin, for a shape of spheres that have been set
};

// A body's presence in Bullet's world.
struct Live {
    btRigidBody rigid;
    uint32_t body;
    size_t slot;          // in Physics::lives
    uint64_t needed_step; // when an awake body was last near it
    double passes_through_m3 = 0;
    btDbvtVolume box; // while awake
    std::unique_ptr<btHingeConstraint> hinge;

    Live(const btRigidBody::btRigidBodyConstructionInfo &info, uint32_t body_index)
        : rigid(info), body(body_index), slot(0), needed_step(0) {
    }
};

// What few bodies have.
struct BodyExtras {
    BodyTraits traits = BODY_USUAL_TRAITS;
    Velocity carrying = {};
};

struct Body {
    BodyDef def; // its pose is stale while it is awake
    uint32_t generation = 1;
    btDbvtNode *leaf = nullptr; // while asleep
    Live *live = nullptr;
    std::unique_ptr<BodyExtras> extras;
};

void box_register_contacts(btCollisionDispatcher &dispatcher);

class Dispatcher : public btCollisionDispatcher {
public:
    Dispatcher(btCollisionConfiguration *configuration, const Physics &owner)
        : btCollisionDispatcher(configuration), physics(owner) {
    }
    bool needsCollision(const btCollisionObject *a, const btCollisionObject *b) override;

private:
    const Physics &physics;
};

// Sleeping bodies are filed by layer and by size, so that a big ball's queries skip the thousands
// that it ignores.
struct SizeClass {
    Tree tree;
    PhysicsLayer layer = PHYSICS_SCENERY;
    double least_m3 = INFINITY, most_m3 = 0;
};

struct Physics {
    explicit Physics(btScalar units_per_metre);
    ~Physics();

    btScalar scale;
    std::vector<std::unique_ptr<Shape>> shapes;
    std::vector<Body> bodies;
    std::vector<uint32_t> free_bodies;
    std::vector<std::unique_ptr<SizeClass>> classes;
    std::map<std::pair<PhysicsLayer, int>, SizeClass *> class_by_key; // the volume's logarithm
    std::vector<std::unique_ptr<Live>> lives;
    std::vector<Live *> awake;
    std::vector<Hit> hits;
    uint64_t step = 0;

    btDefaultCollisionConfiguration configuration;
    Dispatcher dispatcher;
    btDbvtBroadphase broadphase;
    Solver solver;
    DynamicsWorld world;
    btRigidBody hinge_post{0, nullptr, nullptr}; // what every hinge is fixed to

    btVector3 to_units(vec3s v) const {
        return btVector3(v.x, v.y, v.z) * scale;
    }
    btTransform to_units(const Pose &pose) const {
        const versors &q = pose.rotation;
        return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_units(pose.position));
    }
    vec3s to_metres(const btVector3 &v) const {
        return v3(float(v.x() / scale), float(v.y() / scale), float(v.z() / scale));
    }

    Shape &shape_of(const Body &body) const {
        return *shapes[body.def.shape.index - 1];
    }
    btTransform transform_of(const Body &body) const {
        return body.live ? body.live->rigid.getWorldTransform() : to_units(body.def.pose);
    }
    Tree &tree_of(const Body &body);
    btDbvtVolume box_of(const Body &body) const;
    void enter_world(uint32_t index, btScalar mass);
    void apply_extras(const Body &body) const;
    void leave_world(Body &body);
};

inline vec3s to_direction(const btVector3 &v) {
    return v3(float(v.x()), float(v.y()), float(v.z()));
}

inline bool is_finite(vec3s v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}
