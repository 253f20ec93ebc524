#include "physics/distance.hpp"
#include "physics/world.hpp"

namespace {

constexpr btScalar GREATEST_MARGIN = 0.02, MARGIN_SHARE = 0.15;

constexpr int CYLINDER_SIDES = 20;

btScalar margin_for(const btVector3 &half_size) {
    return btMin(GREATEST_MARGIN, MARGIN_SHARE * half_size[half_size.minAxis()]);
}

// Bullet adds a hull's margin outside its points, so they are drawn in by as much: a prop placed
// exactly on a surface then touches it and no more.
std::unique_ptr<btConvexInternalShape> make_hull(const Physics &physics, const Convex &convex) {
    btVector3 low = physics.to_units(convex.points[0]), high = low;
    for (int i = 1; i < convex.point_count; i++) {
        low.setMin(physics.to_units(convex.points[i]));
        high.setMax(physics.to_units(convex.points[i]));
    }
    btVector3 centre = (low + high) / 2,
              half_size = (high - low) / 2 + btVector3(1, 1, 1) * SIMD_EPSILON;
    btScalar margin = margin_for(half_size);
    btVector3 shrink = (half_size - btVector3(margin, margin, margin)) / half_size;

    auto hull = std::make_unique<btConvexHullShape>();
    for (int i = 0; i < convex.point_count; i++)
        hull->addPoint(centre + (physics.to_units(convex.points[i]) - centre) * shrink, false);
    // The cached box includes the margin, and getAabb adds it again.
    hull->setMargin(0);
    hull->recalcLocalAabb();
    hull->setMargin(margin);
    return hull;
}

std::unique_ptr<btConvexInternalShape> make_convex(const Physics &physics, const Convex &convex) {
    btVector3 half_size = physics.to_units(convex.half_size);
    std::unique_ptr<btConvexInternalShape> shape;
    switch (convex.type) {
    case CONVEX_HULL:
        return make_hull(physics, convex);
    case CONVEX_SPHERE:
        return std::make_unique<btSphereShape>(half_size.x());
    case CONVEX_CYLINDER:
        shape = std::make_unique<btCylinderShape>(half_size);
        break;
    case CONVEX_BOX:
        shape = std::make_unique<btBoxShape>(half_size);
        break;
    }
    shape->setMargin(margin_for(half_size));
    return shape;
}

float width_in_metres(const Physics &physics, const btConvexShape &convex) {
    btVector3 low, high;
    convex.getAabb(btTransform::getIdentity(), low, high);
    vec3s size = physics.to_metres(high - low);
    return size.x + size.y + size.z - glms_vec3_min(size) - glms_vec3_max(size);
}

} // namespace

ShapeId physics_shape_create(Physics *physics, const Convex *convexes, int count) {
    auto shape = std::make_unique<Shape>();
    for (int i = 0; i < count; i++) {
        std::unique_ptr<btConvexInternalShape> convex = make_convex(*physics, convexes[i]);
        shape->compound.addChildShape(physics->to_units(convexes[i].pose), convex.get());
        float width_m = width_in_metres(*physics, *convex);
        shape->pieces.push_back({std::move(convex), width_m});
    }
    if (count > 64) // a pattern's pieces arrive in order, which leaves their tree lopsided
        shape->compound.getDynamicAabbTree()->optimizeTopDown(2);
    physics->shapes.push_back(std::move(shape));
    return {uint32_t(physics->shapes.size())};
}

ShapeId physics_shape_create_rolling(Physics *physics, const Convex *convexes, int count) {
    std::vector<Convex> faceted(convexes, convexes + count);
    std::vector<vec3s> points;
    points.reserve(size_t(count) * 2 * CYLINDER_SIDES); // so that pointers into it stay good
    for (Convex &convex : faceted) {
        if (convex.type != CONVEX_CYLINDER)
            continue;
        // A flat faces each axis at the true radius, so that it lies and stacks where it was put.
        float corner_m = convex.half_size.x / cosf(GLM_PIf / CYLINDER_SIDES);
        convex.type = CONVEX_HULL;
        convex.points = points.data() + points.size();
        convex.point_count = 2 * CYLINDER_SIDES;
        for (int side = 0; side < CYLINDER_SIDES; side++) {
            vec3s rim = glms_vec3_scale(
                heading_forward(2 * GLM_PIf * (side + 0.5f) / CYLINDER_SIDES), corner_m);
            points.push_back(v3_along(rim, V3_UP, convex.half_size.y));
            points.push_back(v3_along(rim, V3_UP, -convex.half_size.y));
        }
    }
    return physics_shape_create(physics, faceted.data(), count);
}

ShapeId physics_shape_create_shell(Physics *physics, const Shell *shell) {
    auto shape = std::make_unique<Shape>();
    shape->shell = std::make_unique<ShellShape>(*shell, physics->scale);
    shape->compound.addChildShape(btTransform::getIdentity(), shape->shell.get());
    physics->shapes.push_back(std::move(shape));
    return {uint32_t(physics->shapes.size())};
}

float physics_shape_reach(const Physics *physics, ShapeId id, vec3s direction) {
    if (id.index == 0 || id.index > physics->shapes.size())
        return 0;
    const Shape &shape = *physics->shapes[id.index - 1];
    btVector3 along(direction.x, direction.y, direction.z);
    btScalar reach = 0;
    for (size_t i = 0; i < shape.pieces.size(); i++) {
        const btTransform &at = shape.compound.getChildTransform(int(i));
        reach = btMax(
            reach,
            along.dot(at(shape.pieces[i].convex->localGetSupportingVertex(along * at.getBasis()))));
    }
    return float(reach / physics->scale);
}

float physics_shape_depth(const Physics *physics, ShapeId id) {
    if (id.index == 0 || id.index > physics->shapes.size())
        return 0;
    const Shape &shape = *physics->shapes[id.index - 1];
    btScalar depth = 0;
    for (size_t i = 0; i < shape.pieces.size(); i++) {
        btVector3 origin = shape.compound.getChildTransform(int(i)).invXform(btVector3(0, 0, 0));
        depth = btMax(depth, -distance_to(*shape.pieces[i].convex, origin).distance);
    }
    return float(depth / physics->scale);
}

void physics_shape_set_sphere(Physics *physics, ShapeId id, int piece, vec3s centre,
                              float radius_m) {
    if (id.index == 0 || id.index > physics->shapes.size() || !is_finite(centre) ||
        !std::isfinite(radius_m))
        return;
    Shape &shape = *physics->shapes[id.index - 1];
    static_cast<btSphereShape &>(*shape.pieces[piece].convex)
        .setUnscaledRadius(radius_m * physics->scale);
    shape.pieces[piece].width_m = 2 * radius_m;
    btTransform transform(btMatrix3x3::getIdentity(), physics->to_units(centre));
    shape.compound.updateChildTransform(piece, transform, piece == 0);
    if (piece != 0)
        return;
    shape.round_reach = 0;
    for (size_t i = 0; i < shape.pieces.size(); i++)
        shape.round_reach =
            btMax(shape.round_reach, shape.compound.getChildTransform(int(i)).getOrigin().length() +
                                         shape.pieces[i].convex->getMargin());
}
