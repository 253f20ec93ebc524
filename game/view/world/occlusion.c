#include "view/world/occlusion.h"

enum { TILE = 4, DEPTH_SLACK = 4 << 8 }; // four steps of a 24-bit depth

static int16_t tile_at(float across, int pixels, float rounding) {
    return (int16_t)(glm_clamp((across + 1) / 2 * (float)pixels, 0, (float)pixels) / TILE +
                     rounding);
}

Outline occlusion_outline(Viewport viewport, const mat4s *view_projection, vec3s middle,
                          mat3s half_edges) {
    vec4s centre = glms_mat4_mulv(*view_projection, glms_vec4(middle, 1)), edges[3];
    for (int axis = 0; axis < 3; axis++)
        edges[axis] = glms_mat4_mulv(*view_projection, glms_vec4(half_edges.col[axis], 0));
    vec4s least = glms_vec4_broadcast(INFINITY), most = glms_vec4_broadcast(-INFINITY);
    for (int i = 0; i < 8; i++) {
        vec4s corner = centre;
        for (int axis = 0; axis < 3; axis++)
            corner = glms_vec4_muladds(edges[axis], i >> axis & 1 ? 1 : -1, corner);
        if (corner.z < -corner.w) // it reaches past the near plane, so nothing is in front of it
            return (Outline){0};
        corner = glms_vec4_divs(corner, corner.w);
        least = glms_vec4_minv(least, corner);
        most = glms_vec4_maxv(most, corner);
    }
    double nearest = (fminf(least.z, 1) + 1.0) / 2 * UINT32_MAX - DEPTH_SLACK;
    return (Outline){tile_at(least.x, viewport.width, 0), tile_at(least.y, viewport.height, 0),
                     tile_at(most.x, viewport.width, 0.999f),
                     tile_at(most.y, viewport.height, 0.999f), (uint32_t)fmax(nearest, 0)};
}

static bool is_empty(Outline outline) {
    return outline.left >= outline.right || outline.foot >= outline.top;
}

Outline occlusion_join(Outline a, Outline b) {
    if (is_empty(a) || is_empty(b))
        return is_empty(a) ? b : a;
    return (Outline){a.left < b.left ? a.left : b.left, a.foot < b.foot ? a.foot : b.foot,
                     a.right > b.right ? a.right : b.right, a.top > b.top ? a.top : b.top, 0};
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

void occlusion_read(Occlusion *occlusion, Viewport viewport, Outline part) {
    occlusion->known = part;
    if (is_empty(part))
        return;
    int columns = part.right - part.left, rows = part.top - part.foot;
    int width = (int)fmin(TILE * columns, viewport.width - TILE * part.left),
        height = (int)fmin(TILE * rows, viewport.height - TILE * part.foot);
    LIST_RESERVE(occlusion->depths, width * height + TILE);
    LIST_RESERVE(occlusion->farthest, columns * rows);
    gpu_read_depths(
        (Viewport){viewport.x + TILE * part.left, viewport.y + TILE * part.foot, width, height},
        occlusion->depths.items);
    for (int row = 0; row < rows; row++) {
        uint32_t *restrict first = occlusion->depths.items + (size_t)(TILE * row) * (size_t)width;
        for (int y = 1; y < TILE && TILE * row + y < height; y++) {
            const uint32_t *restrict other = first + (size_t)y * (size_t)width;
            for (int x = 0; x < width; x++)
                first[x] = larger(first[x], other[x]);
        }
        for (int column = 0; column < columns; column++) {
            uint32_t farthest = 0;
            for (int x = TILE * column; x < TILE * (column + 1) && x < width; x++)
                farthest = larger(farthest, first[x]);
            occlusion->farthest.items[row * columns + column] = farthest;
        }
    }
}

bool occlusion_hides(const Occlusion *occlusion, Outline outline) {
    Outline known = occlusion->known;
    for (int row = outline.foot; row < outline.top && !is_empty(outline); row++) {
        const uint32_t *farthest = occlusion->farthest.items +
                                   (size_t)(row - known.foot) * (size_t)(known.right - known.left);
        for (int column = outline.left; column < outline.right; column++) {
            if (farthest[column - known.left] >= outline.nearest)
                return false;
        }
    }
    return outline.nearest > 0;
}

void occlusion_destroy(Occlusion *occlusion) {
    LIST_FREE(occlusion->depths);
    LIST_FREE(occlusion->farthest);
}
