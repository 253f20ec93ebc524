#include "physics/debug.h"

#include "physics/world.hpp"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <map>

namespace {

constexpr int CIRCLE_STEPS = 16, CORE_CIRCLE_STEPS = 40;

struct Found {
    btScalar distance;
    const btConvexInternalShape *convex;
    btTransform frame;
    DebugRole role;
    Triangle triangle; // where there is no convex
};

const Triangle NO_TRIANGLE{{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, {0, 1, 0}};

using Edges = std::vector<std::pair<btVector3, btVector3>>;

// Keyed by the points themselves: a shape's address can be used again by the next round.
using HullEdges = std::map<std::vector<btScalar>, Edges>;

struct Pen {
    const Physics &physics;
    const Found &piece;
    std::vector<DebugLine> &lines;

    void line(const btVector3 &from, const btVector3 &to) const {
        lines.push_back({physics.to_metres(piece.frame * from), physics.to_metres(piece.frame * to),
                         piece.role});
    }
    void circle(const btVector3 &centre, const btVector3 &u, const btVector3 &v) const {
        int steps = piece.role == DEBUG_CORE ? CORE_CIRCLE_STEPS : CIRCLE_STEPS;
        auto at = [&](int step) {
            btScalar angle = SIMD_2_PI * step / steps;
            return centre + u * btCos(angle) + v * btSin(angle);
        };
        for (int step = 0; step < steps; step++)
            line(at(step), at(step + 1));
    }
};

void draw_box(const Pen &pen, const btVector3 &half) {
    auto corner = [&](int bits) {
        return half * btVector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1);
    };
    for (int bits = 0; bits < 8; bits++) {
        for (int axis_bit : {1, 2, 4}) {
            if (!(bits & axis_bit))
                pen.line(corner(bits), corner(bits | axis_bit));
        }
    }
}

void draw_cylinder(const Pen &pen, const btVector3 &half) {
    btVector3 x(half.x(), 0, 0), y(0, half.y(), 0), z(0, 0, half.x());
    pen.circle(y, x, z);
    pen.circle(-y, x, z);
    for (const btVector3 &side : {x, -x, z, -z})
        pen.line(side - y, side + y);
}

void draw_sphere(const Pen &pen, btScalar radius) {
    btVector3 centre(0, 0, 0), x(radius, 0, 0), y(0, radius, 0), z(0, 0, radius);
    pen.circle(centre, x, y);
    pen.circle(centre, y, z);
    pen.circle(centre, z, x);
}

// Three circles for each of a ball's many lumps would be a tangle, so a lump is drawn as the cap
// that stands out of the core: its rim, and spokes to its top.
void draw_lump(const Pen &pen, const btVector3 &core_centre, btScalar core_radius) {
    btVector3 to_core = pen.piece.frame.invXform(core_centre);
    btScalar radius = pen.piece.convex->getMargin(), apart = to_core.length();
    btScalar rim_height =
        (core_radius * core_radius - radius * radius - apart * apart) / (2 * apart);
    if (!(btFabs(rim_height) < radius))
        return;
    btVector3 outward = -to_core / apart, u, v;
    btPlaneSpace1(outward, u, v);
    btScalar rim_radius = btSqrt(radius * radius - rim_height * rim_height);
    pen.circle(outward * rim_height, u * rim_radius, v * rim_radius);
    for (const btVector3 &side : {u, -u, v, -v})
        pen.line(outward * rim_height + side * rim_radius, outward * radius);
}

// Bullet's own way, initializePolyhedralFeatures, would change how the hull collides.
const Edges &edges_of(HullEdges &known, const btConvexHullShape &hull) {
    std::vector<btScalar> points;
    for (int i = 0; i < hull.getNumPoints(); i++) {
        const btVector3 &point = hull.getUnscaledPoints()[i];
        points.insert(points.end(), {point.x(), point.y(), point.z()});
    }
    auto [entry, is_new] = known.try_emplace(points);
    if (!is_new)
        return entry->second;
    btConvexHullComputer computer;
    computer.compute(points.data(), 3 * sizeof(btScalar), hull.getNumPoints(), 0, 0);
    for (int i = 0; i < computer.edges.size(); i++) {
        int from = computer.edges[i].getSourceVertex(), to = computer.edges[i].getTargetVertex();
        if (from < to) // each edge is listed both ways
            entry->second.emplace_back(computer.vertices[from], computer.vertices[to]);
    }
    return entry->second;
}

void draw_convex(const Pen &pen, HullEdges &known) {
    if (!pen.piece.convex) {
        for (int i = 0; i < 3; i++)
            pen.line(pen.piece.triangle.corners[i], pen.piece.triangle.corners[(i + 1) % 3]);
        return;
    }
    const btConvexInternalShape &convex = *pen.piece.convex;
    switch (convex.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE:
        draw_box(pen, static_cast<const btBoxShape &>(convex).getHalfExtentsWithMargin());
        break;
    case CYLINDER_SHAPE_PROXYTYPE:
        draw_cylinder(pen, static_cast<const btCylinderShape &>(convex).getHalfExtentsWithMargin());
        break;
    case SPHERE_SHAPE_PROXYTYPE:
        draw_sphere(pen, static_cast<const btSphereShape &>(convex).getRadius());
        break;
    case CONVEX_HULL_SHAPE_PROXYTYPE:
        for (const auto &edge : edges_of(known, static_cast<const btConvexHullShape &>(convex)))
            pen.line(edge.first, edge.second);
        break;
    }
}

btScalar distance_to_box(const btDbvtVolume &box, const btVector3 &point) {
    btVector3 nearest = point;
    nearest.setMax(box.Mins());
    nearest.setMin(box.Maxs());
    return nearest.distance(point);
}

DebugRole role_of(const Body &body) {
    if (body.def.layer == PHYSICS_SCENERY)
        return DEBUG_SCENERY;
    if (!body.leaf)
        return DEBUG_AWAKE;
    return body.live ? DEBUG_STANDING : DEBUG_DORMANT;
}

void find_pieces(const Physics &physics, const Body &body, const btVector3 &centre, btScalar radius,
                 std::vector<Found> &found) {
    const Shape &shape = physics.shape_of(body);
    btTransform frame = physics.transform_of(body);
    btVector3 local_centre = frame.invXform(centre);
    btScalar distance =
        0; // of the box that was tested last, which is the leaf's when it is visited
    tree_walk(
        shape.shell ? shape.shell->root() : shape.compound.getDynamicAabbTree()->m_root,
        [&](const btDbvtVolume &box) {
            distance = distance_to_box(box, local_centre);
            return distance <= radius;
        },
        [&](int index) {
            if (shape.shell)
                found.push_back(
                    {distance, nullptr, frame, role_of(body), shape.shell->triangle(index)});
            else
                found.push_back({distance, shape.pieces[index].convex.get(),
                                 frame * shape.compound.getChildTransform(index), role_of(body),
                                 NO_TRIANGLE});
        });
}

void draw_ball(const Physics &physics, const Body &body, std::vector<DebugLine> &lines) {
    const Shape &shape = physics.shape_of(body);
    btTransform frame = physics.transform_of(body);
    btScalar core_radius = shape.pieces[0].convex->getMargin(); // a sphere is all margin
    for (int i = 0; i < int(shape.pieces.size()); i++) {
        Found piece = {0,
                       shape.pieces[i].convex.get(),
                       frame * shape.compound.getChildTransform(i),
                       i == 0 ? DEBUG_CORE : DEBUG_LUMP,
                       {}};
        if (i == 0)
            draw_sphere({physics, piece, lines}, core_radius);
        else
            draw_lump({physics, piece, lines}, frame.getOrigin(), core_radius);
    }
}

} // namespace

struct Debug {
    HullEdges hull_edges;
    std::vector<Found> found;
    std::vector<DebugLine> lines;
};

Debug *debug_create(void) {
    return new Debug;
}

void debug_destroy(Debug *debug) {
    delete debug;
}

DebugLines debug_outline(Debug *debug, Physics *physics, vec3s centre_m, float radius_m,
                         int most_lines) {
    debug->found.clear();
    debug->lines.clear();
    btVector3 centre = physics->to_units(centre_m);
    btScalar radius = radius_m * physics->scale;
    auto is_near = [&](const btDbvtVolume &box) { return distance_to_box(box, centre) <= radius; };
    auto visit = [&](uint32_t index) {
        const Body &body = physics->bodies[index];
        if (body.def.layer == PHYSICS_BALL)
            draw_ball(*physics, body, debug->lines);
        else
            find_pieces(*physics, body, centre, radius, debug->found);
    };
    for (auto &size_class : physics->classes) {
        if (size_class->layer != PHYSICS_SENSOR)
            tree_walk(size_class->tree.root(), is_near, visit);
    }
    for (const Live *live : physics->awake) {
        if (is_near(live->box))
            visit(live->body);
    }

    std::sort(debug->found.begin(), debug->found.end(),
              [](const Found &a, const Found &b) { return a.distance < b.distance; });
    for (size_t i = 0; i < debug->found.size() && int(debug->lines.size()) < most_lines; i++)
        draw_convex({*physics, debug->found[i], debug->lines}, debug->hull_edges);
    return {debug->lines.data(), int(debug->lines.size())};
}
