#include "level/hills.h"

#include <string.h>

enum { MOST_HILLS = 2000, MOST_CORNERS = 4000 };

static const float SMOOTHING_REACH = 0.3f; // of the radius
static const Range HEIGHT = {-100000, 100000};

static bool has_top(Node entry) {
    return node_present(node_get(entry, "area")) || node_present(node_get(entry, "circle")) ||
           node_present(node_get(entry, "polygon"));
}

static Hill read_hill(Node entry, const Palette *palette, Arena *arena) {
    node_expect_keys(entry, "at radius height level smooth color hidden " REGION_KEYS);
    Node at = node_get(entry, "at"), height = node_get(entry, "height"),
         level = node_get(entry, "level"), color = node_get(entry, "color");
    Hill hill = {.has_top = has_top(entry),
                 .levels = node_present(level),
                 .smooths = node_boolean(node_get(entry, "smooth"), false),
                 .is_hidden = node_boolean(node_get(entry, "hidden"), false),
                 .paint = palette_read(palette, color, (Color){0})};
    if (hill.has_top)
        hill.top = region_read(entry, 1, arena);
    else if (node_present(color) || hill.is_hidden)
        node_fail(
            entry,
            "has no top to paint or hide: give it an \"area\", a \"circle\" or a \"polygon\"");
    if (hill.has_top && node_present(at))
        node_fail(at, "a hill with a top is placed by that: remove \"at\"");
    if (hill.levels && node_present(height))
        node_fail(entry, "has both height and level: keep one");
    if (node_is_list(at) && node_count(at) == 3)
        node_fail(at, "a hill is placed by [x, z]: leave out the middle number");
    node_numbers(at, FIELD_POSITION, 2, hill.at.raw);
    if (hill.smooths && (hill.levels || node_present(height)))
        node_fail(entry, "a hill that smooths has no height or level: remove one of them");
    if (hill.smooths) {
        hill.radius = (float)node_number(node_require(entry, "radius", "8"), FIELD_SIZE, 1);
    } else if (hill.levels || node_present(height) || !(node_present(color) || hill.is_hidden)) {
        hill.radius = (float)node_number(node_require(entry, "radius", "8"), FIELD_SIZE, 1);
        hill.height =
            (float)node_number(hill.levels ? level : node_require(entry, "height", "2"), HEIGHT, 0);
    }
    return hill;
}

void hills_read(Node list, const Palette *palette, float least_radius, Arena *arena,
                HillList *hills) {
    if (hills->count + node_count(list) > MOST_HILLS)
        node_fail(list, "goes over the limit of 2,000 hills: paint them in an \"image\"");
    int corners = 0;
    NODE_EACH (entry, list) {
        Hill hill = read_hill(entry, palette, arena);
        corners += hill.top.count;
        if (corners > MOST_CORNERS)
            node_fail(entry, "goes over the limit of 4,000 corners in all hills: use fewer");
        if (!hill.has_top && hill.radius < least_radius)
            node_warn(entry,
                      "this hill is too narrow to keep its shape on so wide a terrain: give it a "
                      "radius of %.3g or more",
                      least_radius);
        LIST_PUSH(*hills, hill);
    }
}

// From its top or its middle; zero on the top, and infinite where it is plainly beyond `reach`.
static float distance_squared(const Hill *hill, vec2s at, float reach) {
    if (!hill->has_top)
        return glms_vec2_distance2(at, hill->at);
    if (at.x < hill->top.min.x - reach || at.x > hill->top.max.x + reach ||
        at.y < hill->top.min.y - reach || at.y > hill->top.max.y + reach)
        return INFINITY;
    float distance = fmaxf(region_distance_m(&hill->top, at), 0);
    return distance * distance;
}

// The first and the last of the grid's lines along one axis that a hill can reach.
typedef struct {
    int first, last;
} GridSpan;

static GridSpan span_of(const Hill *hill, const HeightGrid *grid, int axis) {
    float cells = (float)(axis ? grid->rows : grid->columns), size = grid->size.raw[axis];
    float low = (hill->has_top ? hill->top.min : hill->at).raw[axis] - hill->radius,
          high = (hill->has_top ? hill->top.max : hill->at).raw[axis] + hill->radius;
    return (GridSpan){(int)glm_clamp((low / size + 0.5f) * cells - 1, 0, cells),
                      (int)glm_clamp((high / size + 0.5f) * cells + 2, 0, cells)};
}

static int clamped(int line, int last) {
    return line < 0 ? 0 : line > last ? last : line;
}

// The mean of a point and of eight round it, which are `reach` lines away.
static float mean_height(const HeightGrid *grid, const float *heights, int column, int row,
                         int reach) {
    float sum = 0;
    for (int i = 0; i < 9; i++) {
        int x = clamped(column + (i % 3 - 1) * reach, grid->columns),
            z = clamped(row + (i / 3 - 1) * reach, grid->rows);
        sum += heights[z * (grid->columns + 1) + x];
    }
    return sum / 9;
}

static void raise_hill(const Hill *hill, HeightGrid *grid, const float *before) {
    GridSpan across = span_of(hill, grid, 0), along = span_of(hill, grid, 1);
    int reach = (int)glm_clamp(SMOOTHING_REACH * hill->radius * (float)grid->columns / grid->size.x,
                               1, (float)grid->columns);
    for (int row = along.first; row <= along.last; row++) {
        for (int column = across.first; column <= across.last; column++) {
            vec2s at = glms_vec2_mul((vec2s){{(float)column / (float)grid->columns - 0.5f,
                                              (float)row / (float)grid->rows - 0.5f}},
                                     grid->size);
            float inward =
                1 - distance_squared(hill, at, hill->radius) / (hill->radius * hill->radius);
            float *height = &grid->heights[row * (grid->columns + 1) + column];
            if (inward == 1 && hill->levels)
                *height = hill->height;
            else if (inward > 0 && hill->smooths)
                *height += (mean_height(grid, before, column, row, reach) - *height) * inward;
            else if (inward > 0)
                *height += (hill->height - (hill->levels ? *height : 0)) * inward * inward;
        }
    }
}

void hills_raise(HillList hills, HeightGrid *grid) {
    size_t count = (size_t)(grid->columns + 1) * (size_t)(grid->rows + 1);
    float *before = memory_zeroed(count, sizeof *before);
    LIST_EACH (hill, hills) {
        if (hill->smooths)
            memcpy(before, grid->heights, count * sizeof *before);
        if (hill->radius > 0)
            raise_hill(hill, grid, before);
    }
    free(before);
}

const Hill *hills_covering(HillList hills, vec2s at) {
    for (int i = hills.count - 1; i >= 0; i--) {
        const Hill *hill = &hills.items[i];
        if ((hill->paint.a || hill->is_hidden) && distance_squared(hill, at, 0) == 0)
            return hill;
    }
    return NULL;
}
