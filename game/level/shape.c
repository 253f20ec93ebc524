#include "level/shape.h"

#include "core/memory.h"
#include "level/json/fields.h"
#include "level/json/pattern.h"
#include "level/mesh/outline.h"

enum { MAX_GIVEN_POINTS = 128, SMOOTH_STEPS = 3 };

static void read_box(Node node, Arena *arena, Shape *shape) {
    (void)arena;
    shape->type = SHAPE_BOX;
    shape->size = fields_vector(node, FIELD_SIZE, v3(1, 1, 1));
}

static void read_sphere(Node node, Arena *arena, Shape *shape) {
    (void)arena;
    shape->type = SHAPE_SPHERE;
    shape->size = fields_number_or_vector(node, FIELD_SIZE, 1);
}

static void keep_pieces(Arena *arena, Shape *shape) {
    OutlinePieces pieces;
    outline_split(shape->outline, shape->point_count, &pieces);
    shape->piece_count = pieces.count;
    shape->piece_starts = arena_copy(arena, pieces.starts, (size_t)pieces.count + 1, sizeof(int));
    shape->piece_corners =
        arena_copy(arena, pieces.corners, (size_t)pieces.starts[pieces.count], sizeof(int));
}

static void keep_outline(Node node, Arena *arena, vec2s *points, int count, Shape *shape) {
    count = outline_tidy(points, count);
    if (outline_meets_itself(points, count))
        node_fail(node, "the outline crosses or touches itself: list its points in order round "
                        "the edge, and leave a gap where it comes close");
    else if (count < 3)
        node_fail(node, "the outline encloses nothing: give points that are not all in a line");
    shape->outline = arena_copy(arena, points, (size_t)count, sizeof *points);
    shape->point_count = count;
    if (node_ok(node))
        keep_pieces(arena, shape);
}

Shape shape_extruded(const vec2s *outline, int count, float depth, Arena *arena) {
    Shape shape = {.type = SHAPE_EXTRUSION,
                   .size.z = depth,
                   .outline = arena_copy(arena, outline, (size_t)count, sizeof *outline),
                   .point_count = count};
    keep_pieces(arena, &shape);
    return shape;
}

static void read_frustum(Node node, Arena *arena, bool pointed, Shape *shape) {
    node_expect_keys(node, pointed ? "diameter height top" : "diameter height");
    float diameter = node_number(node_require(node, "diameter", "0.1"), FIELD_SIZE, 1);
    float height = node_number(node_require(node, "height", "0.2"), FIELD_SIZE, 1);
    float top = pointed ? node_number(node_get(node, "top"), FIELD_LENGTH, 0) : diameter;
    vec2s profile[] = {{{0, -height / 2}},
                       {{diameter / 2, -height / 2}},
                       {{top / 2, height / 2}},
                       {{0, height / 2}}};
    shape->type = pointed ? SHAPE_LATHE : SHAPE_CYLINDER;
    shape->size = v3(diameter, height, diameter);
    keep_outline(node, arena, profile, COUNT_OF(profile), shape);
}

static void read_cylinder(Node node, Arena *arena, Shape *shape) {
    read_frustum(node, arena, false, shape);
}

static void read_cone(Node node, Arena *arena, Shape *shape) {
    read_frustum(node, arena, true, shape);
}

static int point_count(Node list, int least) {
    int count = node_count(list);
    if (count < least || count > MAX_GIVEN_POINTS)
        node_fail(list, "has %d points: give %d to %d", count, least, MAX_GIVEN_POINTS);
    return node_ok(list) ? count : 0;
}

static int read_flat_points(Node list, int least, vec2s *points) {
    int count = point_count(list, least);
    for (int i = 0; i < count; i++)
        node_numbers(node_at(list, i), FIELD_POSITION, 2, points[i].raw);
    return node_ok(list) ? count : 0;
}

static void read_lathe(Node node, Arena *arena, Shape *shape) {
    vec2s profile[MAX_GIVEN_POINTS + 2] = {0};
    int count = read_flat_points(node, 2, profile);
    for (int i = 0; i < count; i++) {
        if (profile[i].x < 0)
            node_fail(node_at(node, i), "a radius cannot be negative: write [radius, y]");
    }
    if (!node_ok(node))
        return;
    bool is_ring = glms_vec2_distance(profile[0], profile[count - 1]) == 0;
    if (!is_ring) {
        profile[count] = (vec2s){{0, profile[count - 1].y}};
        profile[count + 1] = (vec2s){{0, profile[0].y}};
        count += 2;
    }
    shape->type = SHAPE_LATHE;
    keep_outline(node, arena, profile, count, shape);
}

static void read_extrusion(Node node, Arena *arena, Shape *shape) {
    node_expect_keys(node, "outline depth");
    Node outline = node_require(node, "outline", "[[0, 0], [0.1, 0], [0, 0.1]]");
    vec2s points[MAX_GIVEN_POINTS] = {0};
    int count = read_flat_points(outline, 3, points);
    shape->type = SHAPE_EXTRUSION;
    shape->size.z = node_number(node_require(node, "depth", "0.02"), FIELD_SIZE, 1);
    keep_outline(outline, arena, points, count, shape);
}

static void read_tube(Node node, Arena *arena, Shape *shape) {
    node_expect_keys(node, "path diameter smooth");
    Node path = node_require(node, "path", "[[0, 0, 0], [0, 0.1, 0]]");
    Node diameter = node_require(node, "diameter", "0.02");
    int count = point_count(path, 2);
    if (node_is_list(diameter) && node_count(diameter) != count)
        node_fail(diameter, "give one diameter, or one for each of the path's %d points", count);

    vec4s given[MAX_GIVEN_POINTS];
    for (int i = 0; i < count; i++) {
        Node width = node_is_list(diameter) ? node_at(diameter, i) : diameter;
        vec3s point = fields_vector(node_at(path, i), FIELD_POSITION, V3_ZERO);
        given[i] = glms_vec4(point, node_number(width, FIELD_SIZE, 1) / 2);
        if (i > 0 && glms_vec3_distance(point, glms_vec3(given[i - 1])) < FIELD_SIZE.min)
            node_fail(node_at(path, i), "repeats the point before it: remove one");
    }
    if (!node_ok(node))
        return;

    int steps = node_boolean(node_get(node, "smooth"), false) && count > 2 ? SMOOTH_STEPS : 1;
    shape->type = SHAPE_TUBE;
    shape->point_count = (count - 1) * steps + 1;
    vec4s *points = arena_alloc(arena, (size_t)shape->point_count, sizeof *points);
    for (int i = 0; i < shape->point_count; i++) {
        points[i] = spline_point(given, count, (float)i / steps);
        points[i].w = fmaxf(points[i].w, FIELD_SIZE.min / 2);
    }
    shape->path = points;
}

static const struct {
    const char *key;
    void (*read)(Node node, Arena *arena, Shape *shape);
} READERS[] = {
    {"box", read_box},           {"sphere", read_sphere}, {"cylinder", read_cylinder},
    {"cone", read_cone},         {"lathe", read_lathe},   {"tube", read_tube},
    {"extrude", read_extrusion},
};

bool shape_is_named(Node part) {
    for (int i = 0; i < COUNT_OF(READERS); i++) {
        if (node_present(node_get(part, READERS[i].key)))
            return true;
    }
    return false;
}

bool shape_read(Node part, Arena *arena, Shape *shape) {
    *shape = (Shape){0};
    const char *found = NULL;
    for (int i = 0; i < COUNT_OF(READERS); i++) {
        Node node = node_get(part, READERS[i].key);
        if (!node_present(node))
            continue;
        if (found)
            return node_fail(part, "has both \"%s\" and \"%s\": make them two parts", found,
                             READERS[i].key);
        found = READERS[i].key;
        READERS[i].read(node, arena, shape);
    }
    if (!found)
        return node_fail(part, "has no shape: add box, sphere, cylinder, cone, lathe, tube or "
                               "extrude");

    Node bevel = node_get(part, "bevel");
    if (shape->type == SHAPE_BOX)
        shape->bevel_m = node_number(bevel, (Range){0, glms_vec3_min(shape->size) * 0.50001}, 0);
    else if (node_present(bevel))
        node_warn(bevel, "only a box takes a bevel; ignored");
    Node sides = node_get(part, "sides");
    if (shape->type != SHAPE_BOX && shape->type != SHAPE_EXTRUSION)
        shape->sides = node_integer(sides, (Range){3, 64}, 0);
    else if (node_present(sides))
        node_warn(sides, "only a round shape takes sides; ignored");
    return node_ok(part);
}

static double lathe_volume(const Shape *shape) {
    double volume = 0;
    for (int i = 0; i < shape->point_count; i++) {
        vec2s a = shape->outline[i], b = shape->outline[(i + 1) % shape->point_count];
        volume += ((double)b.y - a.y) * ((double)a.x * a.x + (double)a.x * b.x + (double)b.x * b.x);
    }
    return volume * GLM_PI / 3;
}

static double tube_volume(const Shape *shape) {
    double volume = 0;
    for (int i = 1; i < shape->point_count; i++) {
        vec4s a = shape->path[i - 1], b = shape->path[i];
        volume +=
            glms_vec3_distance(glms_vec3(a), glms_vec3(b)) * (a.w * a.w + a.w * b.w + b.w * b.w);
    }
    return volume * GLM_PI / 3;
}

double shape_volume(const Shape *shape) {
    double x = shape->size.x, y = shape->size.y, z = shape->size.z, bevel = shape->bevel_m;
    double polygon_share =
        shape->sides ? shape->sides * sin(2 * GLM_PI / shape->sides) / (2 * GLM_PI) : 1;
    switch (shape->type) {
    case SHAPE_BOX: // less a prism along each edge, and most of a small cube at each corner
        return x * y * z - 2 * bevel * bevel * (x + y + z - 6 * bevel) - 20 * pow(bevel, 3) / 3;
    case SHAPE_SPHERE:
        return GLM_PI / 6 * x * y * z;
    case SHAPE_CYLINDER:
    case SHAPE_LATHE:
        return lathe_volume(shape) * polygon_share;
    case SHAPE_TUBE:
        return tube_volume(shape) * polygon_share;
    case SHAPE_EXTRUSION:
        return outline_area(shape->outline, shape->point_count) * z;
    }
    return 0;
}

int shape_mesh_points(const Shape *shape) {
    int sides = shape->sides ? shape->sides : SHAPE_ROUNDEST_SIDES, rings = 0;
    switch (shape->type) {
    case SHAPE_BOX:
        return shape->bevel_m > 0 ? 24 : 8;
    case SHAPE_SPHERE:
        return sides * sides / 2;
    case SHAPE_CYLINDER:
    case SHAPE_LATHE:
        for (int i = 0; i < shape->point_count; i++)
            rings += shape->outline[i].x > 0;
        return rings * sides;
    case SHAPE_TUBE:
        return shape->point_count * sides;
    case SHAPE_EXTRUSION:
        return 2 * shape->point_count;
    }
    return 0;
}
