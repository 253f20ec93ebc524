// Meshes are closed, face outward and hold their volume, and trimming takes only what is hidden.
#include "core/random.h"
#include "level/mesh/mesh.h"
#include "level/mesh/trim.h"
#include "platform/paths.h"
#include "quoted.h"
#include "testing.h"

typedef struct {
    vec3s a, b, c, normal;
} Triangle;

typedef LIST(Triangle) Triangles;

static void add_triangles(Triangles *triangles, const MeshSet *set, Mesh mesh, Pose pose) {
    for (int section = mesh.first_section; section < mesh.first_section + mesh.section_count;
         section++) {
        const MeshSection *range = &set->sections.items[section];
        for (int i = 0; i < range->index_count; i += 3) {
            const uint32_t *indices = set->indices.items + range->first_index + i;
            const MeshVertex *vertices = set->vertices.items, *lead = &vertices[indices[0]];
            LIST_PUSH(*triangles,
                      (Triangle){pose_apply(pose, lead->position),
                                 pose_apply(pose, vertices[indices[1]].position),
                                 pose_apply(pose, vertices[indices[2]].position),
                                 v3(lead->normal[0], lead->normal[1], lead->normal[2])});
        }
    }
}

static vec3s area_of(const Triangle *triangle) {
    return glms_vec3_scale(glms_vec3_cross(glms_vec3_sub(triangle->b, triangle->a),
                                           glms_vec3_sub(triangle->c, triangle->a)),
                           0.5f);
}

// By the divergence theorem, a closed surface's areas cancel and add up to its volume.
static double check_closed(const MeshSet *set, int detail, const char *part) {
    Triangles triangles = {0};
    add_triangles(&triangles, set, set->models.items[0].meshes[detail], pose_at(V3_ZERO));
    double volume = 0, total_area = 0;
    vec3s unbalanced = V3_ZERO;
    LIST_EACH (triangle, triangles) {
        vec3s area = area_of(triangle);
        volume += glms_vec3_dot(area, triangle->a) / 3;
        unbalanced = glms_vec3_add(unbalanced, area);
        total_area += glms_vec3_norm(area);
        require(glms_vec3_dot(area, triangle->normal) >= -1e-4f, "%s: a normal points inward",
                part);
    }
    require(volume > 0 && glms_vec3_norm(unbalanced) < 1e-4 * total_area,
            "%s: detail %d is open or inside out", part, detail);
    LIST_FREE(triangles);
    return volume;
}

static void every_shape_is_closed_and_holds_its_volume(void **state) {
    (void)state;
    const struct {
        const char *keys;
        double shortfall; // of a polygon against the circle
    } shapes[] = {
        {"'box': [1, 2, 3]", 0},
        {"'box': [1, 2, 3], 'bevel': 0.3, 'texture': 'milk.png'", 0},
        {"'sphere': 2", 0.06},
        {"'sphere': [2, 3, 2], 'sides': 64", 0.01},
        {"'cylinder': {'diameter': 2, 'height': 1}", 0.04},
        {"'cone': {'diameter': 2, 'height': 3}, 'sides': 3", 0},
        {"'lathe': [[1, 0], [2, 1], [2, 3], [1.5, 3], [1, 1]], 'sides': 7", 0},
        {"'lathe': [[1, 0], [2, 0], [2, 1], [1, 0]], 'sides': 5, 'texture': 'milk.png'", 0},
        {"'tube': {'path': [[0, 0, 0], [1, 2, 3]], 'diameter': [1, 2]}, 'sides': 6", 0},
        {"'tube': {'path': [[0, 0, 0], [0, 2, 0], [1, 4, 0], [2, 5, 1]], 'diameter': 0.6, "
         "'smooth': true}, 'sides': 8",
         0.02},
        {"'extrude': {'outline': [[0, 0], [3, 0], [3, 3], [2, 1], [1, 3], [1, 1], [0, 2]], "
         "'depth': 1}",
         0},
    };
    Random random = {1};
    for (int round = 0; round < 6 * COUNT_OF(shapes); round++) {
        float numbers[6];
        for (int i = 0; i < 6; i++)
            numbers[i] =
                i < 3 ? random_between(&random, -180, 180) : random_between(&random, 0.7f, 1.4f);
        int shape = round % COUNT_OF(shapes);
        Path part =
            paths_format("{%s, 'at': [9, 0, 0], 'rotate': [%g, %g, %g], 'scale': [%g, %g, %g]%s}",
                         shapes[shape].keys, numbers[0], numbers[1], numbers[2], numbers[3],
                         numbers[4], numbers[5], round % 2 ? ", 'mirror': 'x'" : "");
        Level *level = quoted_kind(part.text);
        MeshSet set = {0};
        mesh_add_level(&set, level);
        double share = check_closed(&set, 0, part.text) / level->kinds.items[0].volume_m3;
        require(share < 1.001 && share > 0.999 - shapes[shape].shortfall, "%s: %g of its volume",
                part.text, share);
        for (int detail = 1; detail < MESH_DETAIL_LEVELS; detail++)
            check_closed(&set, detail, part.text);
        mesh_set_destroy(&set);
        level_destroy(level);
    }
}

// The nearest triangle that faces the ray, which is what a renderer that culls would show.
static float distance_to_mesh(const Triangles *triangles, vec3s from, vec3s direction) {
    float nearest = INFINITY;
    LIST_EACH (triangle, *triangles) {
        vec3s area = area_of(triangle);
        float facing = glms_vec3_dot(area, direction);
        float distance = glms_vec3_dot(area, glms_vec3_sub(triangle->a, from)) / facing;
        if (facing >= 0 || distance < 0 || distance > nearest)
            continue;
        vec3s point = v3_along(from, direction, distance);
        const Triangle thirds[] = {{.a = point, .b = triangle->a, .c = triangle->b},
                                   {.a = point, .b = triangle->b, .c = triangle->c},
                                   {.a = point, .b = triangle->c, .c = triangle->a}};
        bool inside = true;
        for (int i = 0; i < 3 && inside; i++)
            inside = glms_vec3_dot(area_of(&thirds[i]), area) >= -1e-6f * glms_vec3_norm2(area);
        nearest = inside ? distance : nearest;
    }
    return nearest;
}

static float distance_to_boxes(const Level *level, vec3s from, vec3s direction) {
    float nearest = INFINITY;
    LIST_EACH (piece, level->scenery) {
        const Part *box = level->kinds.items[piece->kind].parts;
        Pose pose = pose_combine(piece->pose, box->pose);
        vec3s start = rotate_back(pose.rotation, glms_vec3_sub(from, pose.position));
        vec3s along = rotate_back(pose.rotation, direction);
        float enters = 0, leaves = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            float half = copysignf(box->shape.size.raw[axis] / 2, along.raw[axis]);
            enters = fmaxf(enters, (-half - start.raw[axis]) / along.raw[axis]);
            leaves = fminf(leaves, (half - start.raw[axis]) / along.raw[axis]);
        }
        nearest = enters <= leaves ? fminf(nearest, enters) : nearest;
    }
    return nearest;
}

// Whole numbers make boxes that share faces, edges and corners.
static Level *stacked_boxes(Random *random) {
    Path boxes = paths_format("{'box': [12, 1, 12], 'at': [0, -0.5, 0]}");
    for (int i = 0; i < 8; i++) {
        int n[7];
        for (int k = 0; k < 7; k++)
            n[k] = random_below(random, 4);
        double height = n[0] < 2 ? 0.004 * (1 + n[0]) : n[0] - 1;
        boxes = paths_format("%s, {'box': [%d, %g, %d], 'at': [%d, %g, %d], 'heading': %d}",
                             boxes.text, 2 + 2 * n[1], height, 2 + 2 * n[2], 2 * n[3] - 3,
                             height / 2 + (n[4] == 0), 2 * n[5] - 3, n[6] == 0 ? 25 : 0);
    }
    return quoted_level("{'ball': {}, 'scenery': [%s]}", boxes.text);
}

static void trimming_opens_no_hole_that_can_be_seen(void **state) {
    (void)state;
    for (int seed = 0; seed < 25; seed++) {
        Random random = {seed};
        Level *level = stacked_boxes(&random);
        MeshSet set = {0};
        mesh_add_level(&set, level);
        Triangles triangles = {0};
        LIST_EACH (piece, level->scenery)
            add_triangles(&triangles, &set, set.models.items[piece->kind].meshes[0], piece->pose);
        require(triangles.count < 1500, "seed %d: shattered into %d", seed, triangles.count);
        for (int ray = 0; ray < 250; ray++) {
            vec3s from = glms_vec3_scale(heading_forward(random_between(&random, 0, 7)), 15),
                  to = V3_ZERO;
            from.y = random_between(&random, 0.5f, 30);
            to.x = random_between(&random, -5.9f, 5.9f);
            to.z = random_between(&random, -5.9f, 5.9f);
            vec3s direction = glms_vec3_normalize(glms_vec3_sub(to, from));
            float seen = distance_to_mesh(&triangles, from, direction);
            float truth = distance_to_boxes(level, from, direction);
            require(fabsf(seen - truth) < 0.01f, "seed %d, ray %d: sees %g m away, not %g", seed,
                    ray, seen, truth);
        }
        LIST_FREE(triangles);
        mesh_set_destroy(&set);
        level_destroy(level);
    }
}

static float area_after_trimming(const char *parts, int tests) {
    Level *level = quoted_kind(parts);
    FaceSet set = {0};
    faces_add_kind(&set, &level->kinds.items[0], pose_at(V3_ZERO), 0.001f, true);
    trim_faces(&set, &set, 0.001f, &tests);
    float area = 0;
    LIST_EACH (face, set.faces)
        area += glms_vec3_norm(faces_area(set.corners.items + face->first, face->count));
    faces_destroy(&set);
    level_destroy(level);
    return area;
}

static void trimming_takes_what_is_hidden(void **state) {
    (void)state;
    const char *nested = "{'box': [2, 2, 2]}, {'box': [1, 1, 1]}";
    assert_near(area_after_trimming(nested, 1000), 24, 1e-3);
    assert_near(area_after_trimming(nested, 0), 30, 1e-3);
    assert_near(
        area_after_trimming("{'box': [1, 1, 1]}, {'box': [1, 1, 1], 'at': [1, 0, 0]}", 1000), 10,
        1e-3);
    assert_near(area_after_trimming("{'box': [1, 1, 1]}, {'box': [1, 1, 1]}", 1000), 12, 1e-3);
    // Both sides of the square where they meet go, all but a narrow rim.
    assert_near(
        area_after_trimming("{'box': [2, 2, 2]}, {'box': [1, 1, 1], 'at': [0, 1.5, 0]}", 1000),
        28.03, 0.02);
}

static void trimming_under_round_covers_comes_to_an_end(void **state) {
    (void)state;
    Level *level =
        quoted_kind("{'box': [40, 1, 40]}, {'cylinder': {'diameter': 14, 'height': 1}, 'sides': 64,"
                    " 'at': [0, 1, 0], 'ring': {'count': 9, 'radius': 11}}");
    FaceSet set = {0};
    faces_add_kind(&set, &level->kinds.items[0], pose_at(V3_ZERO), 0.001f, true);
    int tests_left = 100000;
    trim_faces(&set, &set, 0.001f, &tests_left);
    assert_true(tests_left > 0);
    faces_destroy(&set);
    level_destroy(level);
}

static void the_shipped_room_has_whole_meshes(void **state) {
    (void)state;
    Error error;
    Level *level = level_load("room", &error);
    require(level, "%s", error.text);
    MeshSet set = {0};
    mesh_add_level(&set, level);
    LIST_EACH (vertex, set.vertices)
        assert_true(isfinite(glms_vec3_norm(vertex->position) + vertex->uv.x + vertex->uv.y));
    LIST_EACH (index, set.indices)
        assert_true(*index < (uint32_t)set.vertices.count);
    LIST_EACH (model, set.models) {
        for (int detail = 0; detail < MESH_DETAIL_LEVELS && model->kind->id; detail++)
            require(model->meshes[detail].section_count > 0, "%s vanishes", model->kind->id);
    }
    mesh_set_destroy(&set);
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_closed_and_holds_its_volume),
        cmocka_unit_test(trimming_opens_no_hole_that_can_be_seen),
        cmocka_unit_test(trimming_takes_what_is_hidden),
        cmocka_unit_test(trimming_under_round_covers_comes_to_an_end),
        cmocka_unit_test(the_shipped_room_has_whole_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
