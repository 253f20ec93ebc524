#include "physics/shell.hpp"
#include "physics/physics.h"

namespace {

constexpr btScalar THINNEST_SPHERE = 1e-3;
constexpr btScalar ROUNDING_SHARE = 4e-7; // of the shell's reach: its points are single precision
constexpr btScalar LEVEL_SINE = 0.002, SQUARE_ON_COSINE = 1 - LEVEL_SINE * LEVEL_SINE / 2;

btScalar ray_travelled(const Triangle &triangle, const btVector3 &from, const btVector3 &direction,
                       btScalar length, Gap &gap) {
    btVector3 front = triangle.normal();
    btScalar height = front.dot(from - triangle.corners[0]);
    gap = {0, height < -TOUCHING ? -front : front};
    btScalar closing = -gap.normal.dot(direction);
    if (closing < GRAZING)
        return -1;
    btScalar travelled = btMax(gap.normal.dot(front) * height, btScalar(0)) / closing;
    btVector3 met = from + direction * travelled;
    // With some slack, so that it cannot slip between two triangles. Rounding grows with distance.
    btScalar slack = 2 * TOUCHING + 4 * SIMD_EPSILON * (from.length() + travelled);
    return travelled <= length && triangle.nearest_to(met).distance(met) <= slack ? travelled : -1;
}

} // namespace

btTriangleShape Triangle::as_convex() const {
    btTriangleShape convex(corners[0], corners[1], corners[2]);
    convex.setMargin(0);
    return convex;
}

btVector3 Triangle::normal() const {
    btVector3 area = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    return area.length2() > 0 ? area / area.length() : btVector3(0, 1, 0);
}

btVector3 Triangle::nearest_on_edge(int edge, const btVector3 &point) const {
    btVector3 way = corners[(edge + 1) % 3] - corners[edge];
    btScalar along = way.dot(point - corners[edge]), whole = way.length2();
    return corners[edge] + way * (along <= 0 ? 0 : along >= whole ? 1 : along / whole);
}

btVector3 Triangle::nearest_to(const btVector3 &point) const {
    btVector3 front = normal(), nearest = point - front * front.dot(point - corners[0]);
    btScalar least = BT_LARGE_FLOAT;
    for (int edge = 0; edge < 3; edge++) {
        btVector3 inward = front.cross(corners[(edge + 1) % 3] - corners[edge]);
        if (inward.dot(point - corners[edge]) > 0)
            continue;
        btVector3 on_edge = nearest_on_edge(edge, point);
        if (on_edge.distance2(point) < least) {
            least = on_edge.distance2(point);
            nearest = on_edge;
        }
    }
    return nearest;
}

Gap distance_to(const Triangle &triangle, const btVector3 &point) {
    btVector3 away = point - triangle.nearest_to(point);
    btScalar distance = away.length();
    return {distance, distance > GRAZING ? away / distance : triangle.normal()};
}

btScalar distance_travelled(const Triangle &triangle, const btVector3 &from,
                            const btVector3 &direction, btScalar length, btScalar radius,
                            Gap &gap) {
    if (radius < THINNEST_SPHERE)
        return ray_travelled(triangle, from, direction, length, gap);
    return distance_advanced(triangle, from, direction, length, radius, gap);
}

ShellShape::ShellShape(const Shell &triangles, btScalar units_per_metre)
    : shell(triangles), scale(units_per_metre) {
    m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE;
    for (int i = 0; i < shell.triangle_count; i++) {
        btDbvtVolume box = btDbvtVolume::FromPoints(triangle(i).corners, 3);
        box.Expand(btVector3(2, 2, 2) * TOUCHING);
        tree.insert(box, i);
        if (is_steep(i) || shell.triangles[i].borders)
            steep_tree.insert(box, i);
    }
    top = tree.root();
    steep_top = steep_tree.root();
    rounding = TOUCHING +
               ROUNDING_SHARE * (top->volume.Center().length() + top->volume.Extents().length());
}

Triangle ShellShape::triangle(int index) const {
    Triangle triangle;
    for (int i = 0; i < 3; i++) {
        const vec3s &point = shell.points[shell.triangles[index].corners[i]];
        triangle.corners[i] = btVector3(point.x, point.y, point.z) * scale;
    }
    return triangle;
}

bool ShellShape::is_steep(int index) const {
    return btFabs(triangle(index).normal().y()) < PHYSICS_GENTLE_NORMAL_Y;
}

bool ShellShape::is_exposed(int index, const btVector3 &point, const btVector3 &normal) const {
    if (btFabs(triangle(index).normal().dot(normal)) > SQUARE_ON_COSINE)
        return true;
    btDbvtVolume spot = btDbvtVolume::FromCR(point, rounding);
    bool exposed = true;
    tree_walk(
        top, [&](const btDbvtVolume &box) { return exposed && Intersect(box, spot); },
        [&](int other) {
            Triangle neighbour = triangle(other);
            if (other == index || neighbour.nearest_to(point).distance(point) > rounding)
                return;
            // It is hidden where the neighbour comes nearer to a point just off the surface.
            btScalar lift = rounding / LEVEL_SINE;
            btVector3 above = point + normal * lift;
            btVector3 nearest = neighbour.nearest_to(above);
            exposed = nearest.distance(point) <= 2 * rounding ? index < other
                                                              : nearest.distance(above) >= lift;
        });
    return exposed;
}

void ShellShape::getAabb(const btTransform &at, btVector3 &low, btVector3 &high) const {
    btTransformAabb(top->volume.Mins(), top->volume.Maxs(), 0, at, low, high);
}

void ShellShape::processAllTriangles(btTriangleCallback *callback, const btVector3 &low,
                                     const btVector3 &high) const {
    btDbvtVolume wanted = btDbvtVolume::FromMM(low, high);
    tree_walk(
        top, [&](const btDbvtVolume &box) { return Intersect(box, wanted); },
        [&](int index) { callback->processTriangle(triangle(index).corners, 0, index); });
}
