// Scenery made of triangles. Each is a convex piece with no inside, but the edges between them must
// not be felt: a point counts as touched only where nothing joined to it stands in front of it.
#pragma once

#include "physics/convex.h"
#include "physics/distance.hpp"
#include "physics/tree.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

struct Triangle {
    btVector3 corners[3], front;

    btTriangleShape as_convex() const;
    const btVector3 &normal() const {
        return front;
    }
    btVector3 nearest_to(const btVector3 &point) const;
    btVector3 nearest_on_edge(int edge, const btVector3 &point) const;
};

// Never negative. On the triangle itself, the normal is its front's.
Gap distance_to(const Triangle &triangle, const btVector3 &point);

// As for a convex piece, from either side.
btScalar distance_travelled(const Triangle &triangle, const btVector3 &from,
                            const btVector3 &direction, btScalar length, btScalar radius, Gap &gap);

class ShellShape : public btConcaveShape {
public:
    ShellShape(const Shell &triangles, btScalar units_per_metre);

    const Shell &shell;

    const btDbvtNode *root() const {
        return top;
    }
    // Of the triangles that are steep or have a border.
    const btDbvtNode *steep_root() const {
        return steep_top;
    }
    bool is_steep(int index) const;
    Triangle triangle(int index) const;
    float width_m(int index) const {
        return shell.island_widths_m[shell.triangles[index].island];
    }

    // Whether something that comes at `point` of a triangle against `normal` meets it first there.
    // Where several triangles share the point, only one of them says so.
    bool is_exposed(int index, const btVector3 &point, const btVector3 &normal) const;

    void getAabb(const btTransform &at, btVector3 &low, btVector3 &high) const override;
    void processAllTriangles(btTriangleCallback *callback, const btVector3 &low,
                             const btVector3 &high) const override;
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
        inertia.setZero();
    }
    void setLocalScaling(const btVector3 &) override {
    }
    const btVector3 &getLocalScaling() const override {
        return unscaled;
    }
    const char *getName() const override {
        return "Shell";
    }

private:
    btVector3 point_at(uint32_t index) const;
    bool rises_from(int index, const btVector3 &point, const btVector3 &normal) const;

    std::vector<btVector3> fronts;
    std::vector<int> first_at_point, at_points; // the triangles that meet at each point
    btScalar scale, rounding;
    btVector3 unscaled{1, 1, 1};
    Tree tree, steep_tree;
    const btDbvtNode *top, *steep_top;
};

// Has the dispatcher find contacts with shells by these rules.
void shell_register_contacts(btCollisionDispatcher &dispatcher);
