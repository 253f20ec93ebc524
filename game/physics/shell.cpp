#include "physics/shell.hpp"
#include "physics/physics.h"

#include <algorithm>
#include <numeric>

namespace {

constexpr btScalar THINNEST_SPHERE = 1e-3;
constexpr btScalar ROUNDING_SHARE = 4e-7; // of the shell's reach: its points are single precision
constexpr btScalar LEVEL_SINE = 0.002, SQUARE_ON_COSINE = 1 - LEVEL_SINE * LEVEL_SINE / 2;
constexpr btScalar PLAIN_SINE = 4 * LEVEL_SINE;

// A counting sort: each point's count becomes its end, and then its start.
void list_by_point(const Shell &shell, std::vector<int> &firsts, std::vector<int> &triangles) {
    for (int i = 0; i < 3 * shell.triangle_count; i++) {
        uint32_t point = shell.triangles[i / 3].corners[i % 3];
        firsts.resize(std::max(firsts.size(), size_t(point) + 2));
        firsts[point]++;
    }
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    triangles.resize(3 * size_t(shell.triangle_count));
    for (int i = 0; i < 3 * shell.triangle_count; i++)
        triangles[--firsts[shell.triangles[i / 3].corners[i % 3]]] = i / 3;
}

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

btVector3 Triangle::nearest_on_edge(int edge, const btVector3 &point) const {
    btVector3 way = corners[(edge + 1) % 3] - corners[edge];
    btScalar along = way.dot(point - corners[edge]), whole = way.length2();
    return corners[edge] + way * (along <= 0 ? 0 : along >= whole ? 1 : along / whole);
}

btVector3 Triangle::nearest_to(const btVector3 &point) const {
    btVector3 nearest = point - front * front.dot(point - corners[0]);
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
    fronts.resize(size_t(shell.triangle_count), btVector3(0, 1, 0));
    list_by_point(shell, first_at_point, at_points);
    for (int i = 0; i < shell.triangle_count; i++) {
        Triangle own = triangle(i);
        btVector3 area = (own.corners[1] - own.corners[0]).cross(own.corners[2] - own.corners[0]);
        if (area.length2() > 0)
            fronts[i] = area / area.length();
        btDbvtVolume box = btDbvtVolume::FromPoints(own.corners, 3);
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

btVector3 ShellShape::point_at(uint32_t index) const {
    const vec3s &point = shell.points[index];
    return btVector3(point.x, point.y, point.z) * scale;
}

Triangle ShellShape::triangle(int index) const {
    const uint32_t *corners = shell.triangles[index].corners;
    return {{point_at(corners[0]), point_at(corners[1]), point_at(corners[2])}, fronts[index]};
}

bool ShellShape::is_steep(int index) const {
    return btFabs(fronts[index].y()) < PHYSICS_GENTLE_NORMAL_Y;
}

// Whether a triangle that is joined at `point` plainly rises from it along `normal`. That settles
// most points of a wide query without a search.
bool ShellShape::rises_from(int index, const btVector3 &point, const btVector3 &normal) const {
    const uint32_t *corners = shell.triangles[index].corners;
    Triangle own = triangle(index);
    for (int edge = 0; edge < 3; edge++) {
        bool is_at_corner = own.corners[edge].distance2(point) < TOUCHING * TOUCHING;
        if (!is_at_corner &&
            own.nearest_on_edge(edge, point).distance2(point) > TOUCHING * TOUCHING)
            continue;
        for (int i = first_at_point[corners[edge]]; i < first_at_point[corners[edge] + 1]; i++) {
            const uint32_t *others = shell.triangles[at_points[i]].corners;
            if (!is_at_corner && !std::count(others, others + 3, corners[(edge + 1) % 3]))
                continue;
            for (int corner = 0; corner < 3; corner++) {
                btVector3 way = point_at(others[corner]) - point;
                btScalar rise = way.dot(normal);
                if (rise > 4 * rounding && rise * rise > PLAIN_SINE * PLAIN_SINE * way.length2())
                    return true;
            }
        }
    }
    return false;
}

bool ShellShape::is_exposed(int index, const btVector3 &point, const btVector3 &normal) const {
    if (btFabs(fronts[index].dot(normal)) > SQUARE_ON_COSINE)
        return true;
    if (rises_from(index, point, normal))
        return false;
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
