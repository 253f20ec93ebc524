#include "level/stroke/silhouette.h"

#include "core/memory.h"

enum { SCALE = 256, MARGIN = 24, SIDE = SCALE + 2 * MARGIN };
enum { UNSEEN, INK, OUTSIDE };
static const int STEPS[] = {1, SIDE, -1, -SIDE}; // right, up, left, down

static void dab(uint8_t *cells, vec2s at, float radius) {
    for (int y = (int)(at.y - radius); y <= (int)(at.y + radius); y++) {
        float half = sqrtf(fmaxf(radius * radius - powf((float)y + 0.5f - at.y, 2), 0));
        for (int x = (int)roundf(at.x - half); x < (int)roundf(at.x + half); x++)
            cells[y * SIDE + x] = INK;
    }
}

static void ink(uint8_t *cells, vec2s from, vec2s to, float pen) {
    from = glms_vec2_adds(glms_vec2_scale(from, SCALE), MARGIN);
    to = glms_vec2_adds(glms_vec2_scale(to, SCALE), MARGIN);
    int steps = 1 + (int)(3 * glms_vec2_distance(from, to) / (pen * SCALE));
    for (int step = 0; step <= steps; step++)
        dab(cells, glms_vec2_lerp(from, to, (float)step / (float)steps), pen * SCALE);
}

// Returns how many cells it reached. The margin is clear, so running off a row's end is harmless.
static int flood_outside(uint8_t *cells) {
    int *pending = memory_zeroed((size_t)SIDE * SIDE, sizeof *pending), count = 1;
    cells[0] = OUTSIDE;
    for (int done = 0; done < count; done++) {
        for (int way = 0; way < COUNT_OF(STEPS); way++) {
            int next = pending[done] + STEPS[way];
            if (next < 0 || next >= SIDE * SIDE || cells[next] != UNSEEN)
                continue;
            cells[next] = OUTSIDE;
            pending[count++] = next;
        }
    }
    free(pending);
    return count;
}

typedef LIST(vec2s) PointBuffer;

// From corner to corner of the cells, with the inside on the left.
static void follow_edge(const uint8_t *cells, PointBuffer *points) {
    static const int AHEAD_LEFT[] = {0, -1, -SIDE - 1, -SIDE};
    int start = 0;
    while (cells[start] == OUTSIDE)
        start++;
    int corner = start, way = 0;
    do {
        int next = corner + STEPS[way], rows[] = {corner / SIDE, next / SIDE};
        LIST_PUSH(*points, (vec2s){{(float)(corner % SIDE + next % SIDE) / 2,
                                    (float)(rows[0] + rows[1]) / 2}});
        corner = next;
        if (cells[corner + AHEAD_LEFT[way]] == OUTSIDE)
            way = (way + 1) % 4;
        else if (cells[corner + AHEAD_LEFT[(way + 3) % 4]] != OUTSIDE)
            way = (way + 3) % 4;
    } while (corner != start);
}

static vec2s smoothed(const PointBuffer *points, int index) {
    vec2s sum = {{0, 0}};
    for (int i = 0; i < 3; i++)
        sum = glms_vec2_add(sum, points->items[(index + i) % points->count]);
    return glms_vec2_divs(glms_vec2_subs(glms_vec2_divs(sum, 3), MARGIN), SCALE);
}

static void space_evenly(const PointBuffer *points, vec2s edge[SILHOUETTE_POINTS]) {
    float length = 0, gone = 0;
    for (int i = 0; i < points->count; i++)
        length += glms_vec2_distance(smoothed(points, i), smoothed(points, i + 1));
    for (int i = 0, placed = 0; placed < SILHOUETTE_POINTS; i++) {
        vec2s from = smoothed(points, i), to = smoothed(points, i + 1);
        float step = glms_vec2_distance(from, to);
        for (float due; placed < SILHOUETTE_POINTS &&
                        (due = length * (float)placed / SILHOUETTE_POINTS - gone) < step;
             placed++)
            edge[placed] = glms_vec2_lerp(from, to, due / step);
        gone += step;
    }
}

float silhouette_trace(const vec2s *line, int count, bool is_closed, float pen,
                       vec2s edge[SILHOUETTE_POINTS]) {
    uint8_t *cells = memory_zeroed(SIDE, SIDE);
    for (int i = 0; i < count - !is_closed; i++)
        ink(cells, line[i], line[(i + 1) % count], pen);
    int outside = flood_outside(cells);
    PointBuffer points = {0};
    follow_edge(cells, &points);
    space_evenly(&points, edge);
    LIST_FREE(points);
    free(cells);
    return (float)(SIDE * SIDE - outside) / (SCALE * SCALE);
}
