#include "level/stroke/stroke.h"

#include "level/mesh/outline.h"
#include "level/stroke/fit.h"

// Shares of the stroke's own size.
static const struct {
    float closing_gap, mended_gap, least_area;
    float fine_pen, thick_pen, tolerance;
} TUNING = {.closing_gap = 0.38f,
            .mended_gap = 0.2f,
            .least_area = 0.08f,
            .fine_pen = 0.007f,
            .thick_pen = 0.075f,
            .tolerance = 0.016f};

float stroke_normalise(vec2s *points, int count) {
    vec2s low = points[0], high = points[0];
    for (int i = 0; i < count; i++) {
        low = glms_vec2_minv(low, points[i]);
        high = glms_vec2_maxv(high, points[i]);
    }
    float size = glms_vec2_max(glms_vec2_sub(high, low));
    for (int i = 0; i < count && size > 0; i++)
        points[i] = glms_vec2_adds(
            glms_vec2_divs(glms_vec2_sub(points[i], glms_vec2_lerp(low, high, 0.5f)), size), 0.5f);
    return size;
}

bool stroke_close(Polyline *line) {
    float along[STROKE_MOST_POINTS] = {0};
    for (int i = 1; i < line->count; i++)
        along[i] = along[i - 1] + glms_vec2_distance(line->points[i - 1], line->points[i]);
    float length = along[line->count - 1], tail = fminf(0.15f * length, 0.45f), best = INFINITY;
    int first = 0, last = line->count - 1;
    for (int i = 0; along[i] < tail; i++) {
        for (int j = line->count - 1; length - along[j] < tail; j--) {
            // Cutting has a price, or a sharp corner would be lost.
            float cost = glms_vec2_distance(line->points[i], line->points[j]) +
                         0.15f * (along[i] + length - along[j]);
            first = cost < best ? i : first;
            last = cost < best ? j : last;
            best = fminf(best, cost);
        }
    }
    vec2s gap = glms_vec2_sub(line->points[first], line->points[last]);
    if (glms_vec2_norm(gap) > TUNING.closing_gap)
        return false;
    // One that stopped short is already heading for its start, and the pen bridges that.
    vec2s heading = glms_vec2_normalize(
        glms_vec2_sub(line->points[last], line->points[last > 3 ? last - 3 : 0]));
    if (glms_vec2_norm(gap) > TUNING.mended_gap)
        gap = glms_vec2_zero();
    gap = glms_vec2_sub(gap, glms_vec2_scale(heading, fmaxf(glms_vec2_dot(gap, heading), 0)));
    line->count = last - first + 1;
    for (int i = 0; i < line->count; i++)
        line->points[i] = glms_vec2_add(
            line->points[first + i],
            glms_vec2_scale(gap, (along[first + i] - along[first]) / (along[last] - along[first])));
    return true;
}

// A line's two ends are slow whatever their shape, so they count as usual.
static void note_paces(const Polyline *line, Contour *edge) {
    float mean = 0;
    for (int i = 1; i < line->count; i++)
        mean += glms_vec2_distance(line->points[i - 1], line->points[i]) / (float)(line->count - 1);
    for (int n = 0; n < SILHOUETTE_POINTS; n++) {
        int nearest = 0;
        for (int i = 1; i < line->count; i++) {
            if (glms_vec2_distance2(line->points[i], edge->points[n]) <
                glms_vec2_distance2(line->points[nearest], edge->points[n]))
                nearest = i;
        }
        bool is_an_end =
            nearest <= line->count / 16 || nearest >= line->count - 1 - line->count / 16;
        edge->paces[n] =
            is_an_end ? 1
                      : glms_vec2_distance(line->points[nearest - 1], line->points[nearest + 1]) /
                            (2 * mean);
    }
}

static bool keep_outline(vec2s *outline, int count, Drawing *drawing) {
    if (count < 3 || stroke_normalise(outline, count) == 0)
        return false;
    for (int i = 0; i < count; i++)
        outline[i] =
            (vec2s){{roundf(outline[i].x * DRAWING_SIDE), roundf(outline[i].y * DRAWING_SIDE)}};
    drawing->count = outline_tidy(outline, count);
    for (int i = 0; i < 2 * drawing->count; i++)
        drawing->points[i / 2][i % 2] = (int16_t)outline[i / 2].raw[i % 2];
    return drawing->count >= 3 && !outline_meets_itself(outline, drawing->count);
}

static bool try_pen(const Polyline *line, bool is_closed, float pen, Drawing *drawing) {
    Contour edge;
    if (silhouette_trace(line->points, line->count, is_closed, pen, edge.points) <
        TUNING.least_area)
        return false;
    note_paces(line, &edge);
    vec2s outline[DRAWING_MOST_POINTS];
    return keep_outline(outline, fit_outline(&edge, TUNING.tolerance, outline), drawing);
}

bool stroke_outline(Polyline line, bool is_closed, Drawing *drawing) {
    if (is_closed)
        stroke_normalise(line.points, line.count);
    // A thicker pen fills the necks and slits at which an outline would meet itself.
    return (is_closed && (try_pen(&line, true, TUNING.fine_pen, drawing) ||
                          try_pen(&line, true, TUNING.thick_pen / 2.5f, drawing))) ||
           try_pen(&line, is_closed, TUNING.thick_pen, drawing);
}
