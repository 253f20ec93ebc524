#include "level/mesh/collider.h"

#include "level/mesh/outline.h"
#include "level/mesh/tessellate.h"

enum { ROUND_SIDES = 16, TUBE_SIDES = 8, WALL_SECTORS = 8 };

typedef struct {
    const Part *part;
    Arena *arena;
    ConvexList *convexes;
    Surface surface;
} Cutter;

static void add_hull(Cutter *cutter, const vec3s *points, int count) {
    vec3s *placed = arena_alloc(cutter->arena, (size_t)count, sizeof *placed);
    for (int i = 0; i < count; i++)
        placed[i] = glms_vec3_mul(points[i], cutter->part->scale);
    LIST_PUSH(*cutter->convexes, (Convex){.pose = cutter->part->pose,
                                          .type = CONVEX_HULL,
                                          .points = placed,
                                          .point_count = count});
}

// Makes one hull of the points gathered so far, and starts the next.
static void finish_hull(Cutter *cutter) {
    add_hull(cutter, cutter->surface.points.items, cutter->surface.points.count);
    cutter->surface.points.count = 0;
}

static int sides_of(const Shape *shape, int when_round) {
    return shape->sides ? shape->sides : when_round;
}

// Gathers `count` points of the circle that one point of the profile makes.
static void gather_arc(Cutter *cutter, vec2s point, int first, int count) {
    int sides = sides_of(&cutter->part->shape, ROUND_SIDES);
    for (int side = first; side < first + (point.x > 0 ? count : 1); side++)
        LIST_PUSH(cutter->surface.points, tessellate_revolve(point, (side + 0.5f) / sides));
}

// Where the profile leaves the axis and only climbs until it comes back, as a bottle's does;
// -1 for a hollow one. A shallow dent, like the top of an apple, counts as solid.
static int solid_profile_start(const Part *part) {
    const Shape *shape = &part->shape;
    int count = shape->point_count, start = -1;
    float low = FLT_MAX, high = -FLT_MAX, fall = 0;
    for (int i = 0; i < count; i++) {
        vec2s point = shape->outline[i], next = shape->outline[(i + 1) % count];
        low = fminf(low, point.y);
        high = fmaxf(high, point.y);
        if (point.x == 0 && next.x > 0)
            start = i;
        if (point.x > 0 || next.x > 0)
            fall += fmaxf(point.y - next.y, 0);
    }
    return fall <= (part->is_faceted ? 0 : 0.25f * (high - low)) ? start : -1;
}

// One hull for each stretch between two waists.
static void cut_solid_lathe(Cutter *cutter, int start) {
    const Shape *shape = &cutter->part->shape;
    int count = shape->point_count, sides = sides_of(shape, ROUND_SIDES);
    float lowest = FLT_MAX;
    for (int i = 0; i < count; i++) {
        vec2s before = shape->outline[(start + i + count - 1) % count];
        vec2s point = shape->outline[(start + i) % count];
        vec2s after = shape->outline[(start + i + 1) % count];
        gather_arc(cutter, point, 0, sides);
        bool is_waist = point.x > 0 && outline_turn(before, point, after) < 0;
        if (is_waist && point.y > lowest && after.x > 0) {
            finish_hull(cutter);
            gather_arc(cutter, point, 0, sides);
            lowest = point.y;
        }
        lowest = fminf(lowest, point.y);
    }
    finish_hull(cutter);
}

// A piece that touches the axis along all of its height turns into one convex solid.
static bool fills_its_middle(const Shape *shape, const int *corners, int count) {
    float axis_low = FLT_MAX, axis_high = -FLT_MAX, low = FLT_MAX, high = -FLT_MAX;
    for (int i = 0; i < count; i++) {
        vec2s point = shape->outline[corners[i]];
        low = fminf(low, point.y);
        high = fmaxf(high, point.y);
        axis_low = point.x > 0 ? axis_low : fminf(axis_low, point.y);
        axis_high = point.x > 0 ? axis_high : fmaxf(axis_high, point.y);
    }
    return axis_low == low && axis_high == high;
}

static void cut_hollow_lathe_piece(Cutter *cutter, const int *corners, int count) {
    const Shape *shape = &cutter->part->shape;
    int sides = sides_of(shape, ROUND_SIDES);
    int walls = cutter->part->is_faceted ? sides : (int)fmin(sides, WALL_SECTORS);
    int sectors = fills_its_middle(shape, corners, count) ? 1 : walls;
    for (int sector = 0; sector < sectors; sector++) {
        int first = sector * sides / sectors, last = (sector + 1) * sides / sectors;
        for (int i = 0; i < count; i++)
            gather_arc(cutter, shape->outline[corners[i]], first, last - first + 1);
        finish_hull(cutter);
    }
}

static void cut_extrusion_piece(Cutter *cutter, const int *corners, int count) {
    const Shape *shape = &cutter->part->shape;
    for (int i = 0; i < 2 * count; i++) {
        vec2s point = shape->outline[corners[i / 2]];
        LIST_PUSH(cutter->surface.points, v3(point.x, point.y, shape->size.z / (i % 2 ? 2 : -2)));
    }
    finish_hull(cutter);
}

static void cut_outline(Cutter *cutter, void (*cut)(Cutter *, const int *corners, int count)) {
    const Shape *shape = &cutter->part->shape;
    for (const int *start = shape->piece_starts; start < shape->piece_starts + shape->piece_count;
         start++)
        cut(cutter, shape->piece_corners + start[0], start[1] - start[0]);
}

static void cut_tube(Cutter *cutter) {
    const Shape *shape = &cutter->part->shape;
    int sides = sides_of(shape, TUBE_SIDES);
    tessellate(shape, sides, 0, &cutter->surface);
    for (int span = 0; span < shape->point_count - 1; span++)
        add_hull(cutter, cutter->surface.points.items + span * sides, 2 * sides);
}

// The type of the one exact piece that the part is, or CONVEX_HULL where it is not.
static ConvexType exact_type(const Shape *shape, vec3s half_size) {
    bool circular = half_size.x == half_size.z && shape->sides == 0;
    if (shape->type == SHAPE_BOX)
        return CONVEX_BOX; // a bevel is too small to change how a box rests or stacks
    if (shape->type == SHAPE_SPHERE && half_size.x == half_size.y && half_size.x == half_size.z)
        return CONVEX_SPHERE;
    return shape->type == SHAPE_CYLINDER && circular ? CONVEX_CYLINDER : CONVEX_HULL;
}

void collider_add_part(const Part *part, Arena *arena, ConvexList *convexes) {
    const Shape *shape = &part->shape;
    vec3s half_size = glms_vec3_scale(glms_vec3_abs(glms_vec3_mul(shape->size, part->scale)), 0.5f);
    ConvexType type = part->is_faceted ? CONVEX_HULL : exact_type(shape, half_size);
    Cutter cutter = {.part = part, .arena = arena, .convexes = convexes};
    if (type != CONVEX_HULL) {
        LIST_PUSH(*convexes, (Convex){.pose = part->pose, .type = type, .half_size = half_size});
    } else if (shape->type == SHAPE_SPHERE || shape->type == SHAPE_BOX) {
        tessellate(shape, sides_of(shape, TUBE_SIDES + 2), 0, &cutter.surface);
        finish_hull(&cutter);
    } else if (shape->type == SHAPE_TUBE) {
        cut_tube(&cutter);
    } else if (shape->type == SHAPE_EXTRUSION) {
        cut_outline(&cutter, cut_extrusion_piece);
    } else if (solid_profile_start(part) >= 0) {
        cut_solid_lathe(&cutter, solid_profile_start(part));
    } else {
        cut_outline(&cutter, cut_hollow_lathe_piece);
    }
    tessellate_free(&cutter.surface);
}

float collider_stray_m(const Part *part) {
    // A polygon of n sides is 1 - cos(π / n) of its radius inside its circle, and an egg twice
    // that.
    const float round = 0.016f, ball = 0.03f, coarse = 0.08f;
    const Shape *shape = &part->shape;
    vec3s scale = glms_vec3_abs(part->scale),
          half_size = glms_vec3_scale(glms_vec3_mul(shape->size, scale), 0.5f);
    float radius = 0;
    for (int i = 0; i < shape->point_count; i++)
        radius = fmaxf(radius, shape->type == SHAPE_TUBE ? shape->path[i].w : shape->outline[i].x);
    switch (shape->type) {
    case SHAPE_BOX:
        return shape->bevel_m * glms_vec3_max(scale);
    case SHAPE_SPHERE:
        return glms_vec3_max(half_size) *
               (exact_type(shape, half_size) == CONVEX_SPHERE && !shape->sides ? ball : coarse);
    case SHAPE_CYLINDER:
    case SHAPE_LATHE: {
        Part faceted = *part;
        faceted.is_faceted = true;
        float share = solid_profile_start(&faceted) < 0 ? coarse : round;
        return shape->sides && share == round ? 0 : radius * fmaxf(scale.x, scale.z) * share;
    }
    case SHAPE_TUBE:
        return shape->sides ? 0 : radius * glms_vec3_max(scale) * coarse;
    case SHAPE_EXTRUSION:
        break;
    }
    return 0;
}

float collider_reach(const Convex *convex, vec3s direction) {
    vec3s local = rotate_back(convex->pose.rotation, direction), half = convex->half_size;
    float reach = -FLT_MAX;
    switch (convex->type) {
    case CONVEX_BOX:
        reach = glms_vec3_dot(glms_vec3_abs(local), half);
        break;
    case CONVEX_SPHERE:
        reach = half.x;
        break;
    case CONVEX_CYLINDER:
        reach = half.x * glms_vec3_norm(v3_flat(local)) + half.y * fabsf(local.y);
        break;
    case CONVEX_HULL:
        for (int i = 0; i < convex->point_count; i++)
            reach = glm_max(reach, glms_vec3_dot(convex->points[i], local));
        break;
    }
    return reach + glms_vec3_dot(convex->pose.position, direction);
}

float collider_reach_of_all(const Convex *convexes, int count, vec3s direction) {
    float reach = -FLT_MAX;
    for (int i = 0; i < count; i++)
        reach = fmaxf(reach, collider_reach(&convexes[i], direction));
    return reach;
}

Bounds collider_bounds(const Convex *convexes, int count) {
    Bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = v3(axis == 0, axis == 1, axis == 2);
        bounds.max.raw[axis] = collider_reach_of_all(convexes, count, direction);
        bounds.min.raw[axis] = -collider_reach_of_all(convexes, count, glms_vec3_negate(direction));
    }
    return bounds;
}
