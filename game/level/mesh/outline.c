#include "level/mesh/outline.h"

#include <string.h>

double outline_turn(vec2s a, vec2s b, vec2s c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

double outline_area(const vec2s *points, int count) {
    double doubled = 0;
    for (int i = 2; i < count; i++)
        doubled += outline_turn(points[0], points[i - 1], points[i]);
    return doubled / 2;
}

static bool is_corner(vec2s before, vec2s point, vec2s after) {
    double sides = glms_vec2_distance(before, point) * glms_vec2_distance(point, after);
    return fabs(outline_turn(before, point, after)) > 1e-5 * sides && sides > 0;
}

int outline_tidy(vec2s *points, int count) {
    for (int i = 0; i < count;) {
        if (is_corner(points[(i + count - 1) % count], points[i], points[(i + 1) % count])) {
            i++;
            continue;
        }
        memmove(points + i, points + i + 1, (size_t)(--count - i) * sizeof *points);
        i = 0;
    }
    if (outline_area(points, count) < 0) {
        for (int i = 0; i < count / 2; i++) {
            vec2s kept = points[i];
            points[i] = points[count - 1 - i];
            points[count - 1 - i] = kept;
        }
    }
    return count;
}

static bool spans_overlap(float a, float b, float c, float d) {
    return fmaxf(a, b) >= fminf(c, d) && fmaxf(c, d) >= fminf(a, b);
}

static bool edges_meet(vec2s a, vec2s b, vec2s c, vec2s d) {
    return outline_turn(a, b, c) * outline_turn(a, b, d) <= 0 &&
           outline_turn(c, d, a) * outline_turn(c, d, b) <= 0 &&
           spans_overlap(a.x, b.x, c.x, d.x) && spans_overlap(a.y, b.y, c.y, d.y);
}

bool outline_meets_itself(const vec2s *points, int count) {
    for (int i = 0; i < count; i++) {
        for (int j = i + 2; j < count - (i == 0); j++) {
            if (edges_meet(points[i], points[i + 1], points[j], points[(j + 1) % count]))
                return true;
        }
    }
    return false;
}

// What is left of the outline while pieces are cut off it.
typedef struct {
    const vec2s *points;
    int indices[OUTLINE_MAX_POINTS];
    int count;
} Remainder;

static vec2s corner(const Remainder *rest, int position) {
    return rest->points[rest->indices[position % rest->count]];
}

// Whether `length` corners in a row make a convex piece that holds no other corner.
static bool can_cut(const Remainder *rest, int first, int length) {
    for (int i = 0; i < length; i++) {
        if (outline_turn(corner(rest, first + i), corner(rest, first + (i + 1) % length),
                         corner(rest, first + (i + 2) % length)) <= 0)
            return false;
    }
    for (int other = length; other < rest->count; other++) {
        bool inside = true;
        for (int i = 0; i < length && inside; i++)
            inside = outline_turn(corner(rest, first + i), corner(rest, first + (i + 1) % length),
                                  corner(rest, first + other)) >= 0;
        if (inside)
            return false;
    }
    return true;
}

// Ear clipping, with each ear grown for as long as it stays convex.
void outline_split(const vec2s *points, int count, OutlinePieces *pieces) {
    Remainder rest = {.points = points, .count = count};
    for (int i = 0; i < count; i++)
        rest.indices[i] = i;
    pieces->count = pieces->starts[0] = 0;
    while (rest.count >= 3) {
        int first = 0, length = 3;
        while (first < rest.count && !can_cut(&rest, first, length))
            first++;
        if (first == rest.count)
            return; // only slivers of no area are left
        while (length < rest.count && can_cut(&rest, first, length + 1))
            length++;

        int start = pieces->starts[pieces->count];
        for (int i = 0; i < length; i++)
            pieces->corners[start + i] = rest.indices[(first + i) % rest.count];
        pieces->starts[++pieces->count] = start + length;

        Remainder next = {.points = points, .count = rest.count - length + 2};
        for (int i = 0; i < next.count; i++)
            next.indices[i] = rest.indices[(first + length - 1 + i) % rest.count];
        rest = next;
    }
}
