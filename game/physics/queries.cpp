#include "physics/distance.hpp"
#include "physics/world.hpp"

#include <algorithm>
#include <tuple>

namespace {

constexpr btScalar NO_MOVEMENT = 1e-20;

// A region says whether a box is worth opening, and can be moved into a body's own frame.
struct SphereRegion {
    btVector3 centre;
    btScalar radius;

    bool operator()(const btDbvtVolume &box) const {
        btVector3 nearest = centre;
        nearest.setMax(box.Mins());
        nearest.setMin(box.Maxs());
        return nearest.distance2(centre) <= radius * radius;
    }
    SphereRegion inside(const btTransform &frame) const {
        return {frame.invXform(centre), radius};
    }
};

struct PathRegion {
    btVector3 from, direction, per_unit;
    btScalar length, radius;
    btDbvtVolume swept; // most paths are short, so this alone turns most boxes away

    PathRegion(const btVector3 &start, const btVector3 &way, btScalar its_length,
               btScalar its_radius)
        : from(start), direction(way), per_unit(0, 0, 0), length(its_length), radius(its_radius) {
        btVector3 ends[] = {from, from + direction * length};
        swept = btDbvtVolume::FromPoints(ends, 2);
        swept.Expand(btVector3(1, 1, 1) * (radius + TOUCHING));
        // Finite along an axis that it does not move on, so that no box gives 0 times infinity.
        for (int axis = 0; axis < 3; axis++)
            per_unit[axis] = 1 / (btFabs(way[axis]) < NO_MOVEMENT ? NO_MOVEMENT : way[axis]);
    }
    bool operator()(const btDbvtVolume &box) const {
        return Intersect(box, swept) && meets(box);
    }
    bool meets(const btDbvtVolume &box) const {
        btScalar enter = 0, leave = length;
        for (int axis = 0; axis < 3; axis++) {
            btScalar low = (box.Mins()[axis] - radius - from[axis]) * per_unit[axis];
            btScalar high = (box.Maxs()[axis] + radius - from[axis]) * per_unit[axis];
            enter = std::max(enter, std::min(low, high));
            leave = std::min(leave, std::max(low, high));
        }
        if (enter > leave || radius == 0)
            return enter <= leave;
        // A big sphere passes clear of most of the ground that the cube round it would meet.
        btScalar away2 = 0;
        for (int axis = 0; axis < 3; axis++) {
            btScalar first = from[axis] + direction[axis] * enter;
            btScalar last = from[axis] + direction[axis] * leave;
            btScalar gap = std::max({box.Mins()[axis] - std::max(first, last),
                                     std::min(first, last) - box.Maxs()[axis], btScalar(0)});
            away2 += gap * gap;
        }
        return away2 <= (radius + TOUCHING) * (radius + TOUCHING);
    }
    PathRegion inside(const btTransform &frame) const {
        return {frame.invXform(from), direction * frame.getBasis(), length, radius};
    }
};

struct BoxRegion {
    btVector3 low, high;

    bool operator()(const btDbvtVolume &box) const {
        return Intersect(box, btDbvtVolume::FromMM(low, high));
    }
    BoxRegion inside(const btTransform &frame) const {
        BoxRegion moved;
        btTransformAabb(low, high, 0, frame.inverse(), moved.low, moved.high);
        return moved;
    }
};

bool is_left_out(const BodyTraits &traits, const Filter &filter) {
    return (filter.skips_platforms && traits.is_platform) ||
           (traits.opens_at_m > 0 && traits.opens_at_m <= filter.gates_open_to_m);
}

template <typename Region, typename Visit>
void each_body(Physics &physics, const Region &region, const Filter &filter, const Visit &visit) {
    auto offer = [&](uint32_t index) {
        const Body &body = physics.bodies[index];
        const BodyDef &def = body.def;
        if ((def.layer & filter.layers) && def.volume_m3 > filter.over_m3 &&
            (filter.up_to_m3 == 0 || def.volume_m3 <= filter.up_to_m3) &&
            (def.layer != PHYSICS_LOOSE || def.volume_m3 > filter.loose_over_m3) &&
            index != filter.except.index &&
            !(body.extras && is_left_out(body.extras->traits, filter)))
            visit(body);
    };
    for (auto &size_class : physics.classes) {
        if ((size_class->layer & filter.layers) && size_class->most_m3 > filter.over_m3 &&
            (size_class->layer != PHYSICS_LOOSE || size_class->most_m3 > filter.loose_over_m3) &&
            (filter.up_to_m3 == 0 || size_class->least_m3 <= filter.up_to_m3))
            tree_walk(size_class->tree.root(), region, offer);
    }
    if (!(filter.layers & (PHYSICS_LOOSE | PHYSICS_BALL)))
        return;
    for (const Live *live : physics.awake) {
        if (region(live->box))
            offer(live->body);
    }
}

// One triangle of a shell.
struct Facet : Triangle {
    const ShellShape &shell;
    int index;
    bool steep_only;
    bool is_upright; // so what is steep in its shell is steep in the world
};

template <typename Region, typename Visit>
void walk_inside(const btDbvtNode *root, const Region &region, const btTransform &frame,
                 const Visit &visit) {
    tree_walk(root, region.inside(frame), visit);
}

// Nearer pieces come first, since each hit shortens the path and so spares most of the rest.
template <typename Visit>
void walk_inside(const btDbvtNode *root, const PathRegion &path, const btTransform &frame,
                 const Visit &visit) {
    PathRegion local = path.inside(frame);
    auto visit_and_shorten = [&](int index) {
        visit(index);
        local.length = path.length;
    };
    if (path.radius == 0)
        tree_walk(root, local, visit_and_shorten);
    else
        tree_walk_from(local.from, root, local, visit_and_shorten);
}

// Calls `visit(body, a convex or a facet, where that is)`.
template <typename Region, typename Visit>
void each_piece(Physics &physics, const Region &region, const Filter &filter, const Visit &visit) {
    each_body(physics, region, filter, [&](const Body &body) {
        const Shape &shape = physics.shape_of(body);
        btTransform frame = physics.transform_of(body);
        if (shape.shell) {
            const ShellShape &shell = *shape.shell;
            bool is_upright = frame.getBasis()[1].y() > btScalar(0.9999);
            bool steep_only = filter.steep_only_of == 1 + body.def.tag;
            walk_inside(
                steep_only && is_upright ? shell.steep_root() : shell.root(), region, frame,
                [&](int index) {
                    if (shell.width_m(index) >= filter.wider_than_m)
                        visit(body,
                              Facet{shell.triangle(index), shell, index, steep_only, is_upright},
                              frame);
                });
            return;
        }
        walk_inside(shape.compound.getDynamicAabbTree()->m_root, region, frame, [&](int index) {
            const Piece &piece = shape.pieces[index];
            if (piece.width_m >= filter.wider_than_m)
                visit(body, *piece.convex, frame * shape.compound.getChildTransform(index));
        });
    });
}

Hit hit_on(const Body &body) {
    return {body.def.layer, body.def.tag, V3_ZERO, V3_ZERO, 0, 0, false};
}

Hit hit_on(const Body &body, const btConvexInternalShape &, const Gap &) {
    return hit_on(body);
}

Hit hit_on(const Body &body, const Facet &facet, const Gap &gap) {
    Hit hit = hit_on(body);
    hit.island = 1 + facet.shell.shell.triangles[facet.index].island;
    hit.from_behind = gap.normal.dot(facet.normal()) < 0;
    return hit;
}

Hit make_hit(const Physics &physics, Hit hit, const btVector3 &point, const Gap &gap,
             const btTransform &frame, btScalar distance) {
    btVector3 normal = frame.getBasis() * gap.normal;
    hit.point = physics.to_metres(point - normal * gap.distance);
    hit.normal = to_direction(normal);
    hit.distance_m = float(distance / physics.scale);
    return hit;
}

// Calls `found(gap)` for each point of the piece that physics_near should give.
template <typename Found>
void each_nearest(const btConvexInternalShape &convex, const SphereRegion &sphere,
                  const Found &found) {
    Gap gap = distance_to(convex, sphere.centre);
    if (gap.distance <= sphere.radius)
        found(gap);
}

template <typename Found>
void each_nearest(const Facet &facet, const SphereRegion &sphere, const Found &found) {
    Gap gap = distance_to(facet, sphere.centre);
    if (gap.distance > sphere.radius)
        return;
    if (facet.steep_only ? !facet.is_upright || facet.shell.is_steep(facet.index)
                         : facet.shell.is_exposed(
                               facet.index, sphere.centre - gap.normal * gap.distance, gap.normal))
        found(gap);
    for (int edge = 0; edge < 3 && facet.steep_only; edge++) {
        if (!(facet.shell.shell.triangles[facet.index].borders >> edge & 1))
            continue;
        btVector3 away = sphere.centre - facet.nearest_on_edge(edge, sphere.centre);
        if (away.length() <= sphere.radius && !away.fuzzyZero())
            found(Gap{away.length(), away.normalized()});
    }
}

btScalar distance_between(const btConvexShape &own, const btTransform &at, const Facet &facet,
                          const btTransform &frame) {
    return ::distance_between(own, at, facet.as_convex(), frame);
}

// The order in which a tree gives its leaves depends on its history; callers must not.
Hits sorted_hits(Physics &physics) {
    auto key = [](const Hit &hit) {
        return std::tie(hit.layer, hit.tag, hit.distance_m, hit.point.x, hit.point.y, hit.point.z,
                        hit.island, hit.from_behind);
    };
    std::sort(physics.hits.begin(), physics.hits.end(),
              [&](const Hit &a, const Hit &b) { return key(a) < key(b); });
    return {physics.hits.data(), int(physics.hits.size())};
}

// `met` returns whether to look no further than that hit.
template <typename Met>
void cast(Physics &physics, vec3s from, vec3s to, float radius_m, const Filter &filter,
          const Met &met) {
    btVector3 start = physics.to_units(from), way = physics.to_units(to) - start;
    if (!is_finite(from) || !is_finite(to) || !std::isfinite(radius_m) || way.fuzzyZero())
        return;
    PathRegion path = {start, way.normalized(), way.length(), radius_m * physics.scale};
    each_piece(physics, path, filter,
               [&](const Body &body, const auto &piece, const btTransform &frame) {
                   Gap gap;
                   btScalar travelled = distance_travelled(piece, frame.invXform(start),
                                                           path.direction * frame.getBasis(),
                                                           path.length, path.radius, gap);
                   if (travelled >= 0 &&
                       met(make_hit(physics, hit_on(body, piece, gap),
                                    start + path.direction * travelled, gap, frame, travelled)))
                       path.length = travelled;
               });
}

} // namespace

Hits physics_near(Physics *physics, vec3s point, float radius_m, Filter filter) {
    physics->hits.clear();
    SphereRegion sphere = {physics->to_units(point), radius_m * physics->scale};
    if (!is_finite(point))
        return {};
    each_piece(*physics, sphere, filter,
               [&](const Body &body, const auto &piece, const btTransform &frame) {
                   each_nearest(piece, sphere.inside(frame), [&](const Gap &gap) {
                       physics->hits.push_back(make_hit(*physics, hit_on(body, piece, gap),
                                                        sphere.centre, gap, frame, gap.distance));
                   });
               });
    return sorted_hits(*physics);
}

Hits physics_in_bounds(Physics *physics, Bounds bounds, Filter filter) {
    physics->hits.clear();
    BoxRegion box = {physics->to_units(bounds.min), physics->to_units(bounds.max)};
    each_body(*physics, box, filter,
              [&](const Body &body) { physics->hits.push_back(hit_on(body)); });
    return sorted_hits(*physics);
}

bool physics_cast(Physics *physics, vec3s from, vec3s to, float radius_m, Filter filter, Hit *hit) {
    bool found = false;
    cast(*physics, from, to, radius_m, filter, [&](const Hit &nearer) {
        *hit = nearer;
        found = true;
        return true;
    });
    return found;
}

Hits physics_cast_all(Physics *physics, vec3s from, vec3s to, float radius_m, Filter filter) {
    physics->hits.clear();
    cast(*physics, from, to, radius_m, filter, [&](const Hit &hit) {
        physics->hits.push_back(hit);
        return false;
    });
    return sorted_hits(*physics);
}

float physics_clearance(Physics *physics, ShapeId id, Pose pose, float within_m, Filter filter) {
    if (id.index == 0 || id.index > physics->shapes.size() || !is_finite(pose.position))
        return within_m;
    const Shape &shape = *physics->shapes[id.index - 1];
    btScalar within = within_m * physics->scale, least = within;
    for (size_t i = 0; i < shape.pieces.size(); i++) {
        const btConvexShape &own = *shape.pieces[i].convex;
        btTransform at = physics->to_units(pose) * shape.compound.getChildTransform(int(i));
        BoxRegion box;
        own.getAabb(at, box.low, box.high);
        box = {box.low - btVector3(within, within, within),
               box.high + btVector3(within, within, within)};
        each_piece(*physics, box, filter,
                   [&](const Body &, const auto &piece, const btTransform &frame) {
                       least = btMin(least, distance_between(own, at, piece, frame));
                   });
    }
    return least < within ? float(least / physics->scale) : within_m;
}
