#include "level/model/collision_mesh.h"

#include "physics/vector.h"

#include <meshoptimizer.h>

enum { MOST_EXACT_TRIANGLES = 20000 };

typedef struct {
    uint32_t low, high; // its points
    int triangle, side;
} MeshEdge;

// Points in the same place become one, whatever their colours and normals.
static vec3s *weld(const Figurine *figurine, uint32_t *remap, size_t *count, Arena *arena) {
    size_t vertex_count = (size_t)figurine->vertex_count;
    vec3s *positions = memory_zeroed(vertex_count, sizeof *positions);
    for (size_t i = 0; i < vertex_count; i++)
        positions[i] = glms_vec3_adds(figurine->vertices[i].position, 0); // -0 becomes 0
    *count = meshopt_generateVertexRemap(remap, figurine->indices, (size_t)figurine->index_count,
                                         positions, vertex_count, sizeof *positions);
    vec3s *points = arena_alloc(arena, *count, sizeof *points);
    meshopt_remapVertexBuffer(points, positions, vertex_count, sizeof *positions, remap);
    free(positions);
    return points;
}

static vec3s area_vector(const vec3s *points, const uint32_t *corners) {
    return glms_vec3_cross(glms_vec3_sub(points[corners[1]], points[corners[0]]),
                           glms_vec3_sub(points[corners[2]], points[corners[0]]));
}

static int by_points(const void *first, const void *second) {
    const MeshEdge *a = first, *b = second;
    return a->low != b->low ? (int)a->low - (int)b->low : (int)a->high - (int)b->high;
}

static void mark_borders(ShellTriangle *triangles, int count) {
    MeshEdge *edges = memory_zeroed((size_t)count, 3 * sizeof *edges);
    for (int i = 0; i < 3 * count; i++) {
        uint32_t from = triangles[i / 3].corners[i % 3], to = triangles[i / 3].corners[(i + 1) % 3];
        edges[i] = (MeshEdge){from < to ? from : to, from < to ? to : from, i / 3, i % 3};
    }
    qsort(edges, 3 * (size_t)count, sizeof *edges, by_points);
    for (int first = 0, end = 0; first < 3 * count; first = end) {
        while (end < 3 * count && by_points(&edges[first], &edges[end]) == 0)
            end++;
        for (int i = first; i < end && end - first != 2; i++)
            triangles[edges[i].triangle].borders |= (uint8_t)(1 << edges[i].side);
    }
    free(edges);
}

static uint32_t root_of(uint32_t *parents, uint32_t point) {
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

// Returns each island's width.
static const float *mark_islands(const vec3s *points, size_t point_count, ShellTriangle *triangles,
                                 int count, Arena *arena) {
    uint32_t *parents = memory_zeroed(point_count, sizeof *parents);
    for (uint32_t i = 0; i < point_count; i++)
        parents[i] = i;
    for (int i = 0; i < 3 * count; i++) {
        uint32_t joined = root_of(parents, triangles[i / 3].corners[0]);
        parents[root_of(parents, triangles[i / 3].corners[i % 3])] = joined;
    }
    int *numbers = memory_zeroed(point_count, sizeof *numbers); // by root; each plus one
    LIST(Bounds) islands = {0};
    for (ShellTriangle *triangle = triangles; triangle < triangles + count; triangle++) {
        int *number = &numbers[root_of(parents, triangle->corners[0])];
        if (*number == 0 || !islands.items) {
            LIST_PUSH(islands, bounds_empty());
            *number = islands.count;
        }
        triangle->island = *number - 1;
        Bounds *bounds = &islands.items[triangle->island];
        for (int i = 0; i < 3; i++)
            *bounds = bounds_including(*bounds, points[triangle->corners[i]]);
    }
    float *widths_m = arena_alloc(arena, (size_t)islands.count, sizeof *widths_m);
    for (int i = 0; i < islands.count; i++) {
        vec3s size = bounds_size(islands.items[i]);
        widths_m[i] = size.x + size.y + size.z - glms_vec3_min(size) - glms_vec3_max(size);
    }
    LIST_FREE(islands);
    free(numbers);
    free(parents);
    return widths_m;
}

const Shell *collision_mesh_build(const Figurine *figurine, float slack_m, Arena *arena) {
    uint32_t *remap = memory_zeroed((size_t)figurine->vertex_count, sizeof *remap);
    size_t point_count, index_count = 0;
    const vec3s *points = weld(figurine, remap, &point_count, arena);
    uint32_t *indices = memory_zeroed((size_t)figurine->index_count, sizeof *indices);
    const FigurineDetail *finest = &figurine->details[0];
    for (int i = 0; i < finest->section_count; i++) {
        const FigurineSection *section = &finest->sections[i];
        for (int j = 0; j < section->index_count; j++)
            indices[index_count++] = remap[figurine->indices[section->first_index + j]];
    }
    size_t exact_count = 3 * (size_t)MOST_EXACT_TRIANGLES;
    if (index_count > exact_count)
        index_count = meshopt_simplify(
            indices, indices, index_count, points->raw, point_count, sizeof *points, exact_count,
            slack_m / meshopt_simplifyScale(points->raw, point_count, sizeof *points), 0, NULL);

    ShellTriangle *triangles = arena_alloc(arena, index_count / 3, sizeof *triangles);
    int count = 0;
    for (const uint32_t *corners = indices; corners < indices + index_count; corners += 3) {
        if (isnormal(glms_vec3_norm2(area_vector(points, corners))))
            triangles[count++] = (ShellTriangle){.corners = {corners[0], corners[1], corners[2]}};
    }
    free(indices);
    free(remap);
    mark_borders(triangles, count);
    Shell shell = {points, triangles, count,
                   mark_islands(points, point_count, triangles, count, arena)};
    return count > 0 ? arena_copy(arena, &shell, 1, sizeof shell) : NULL;
}
