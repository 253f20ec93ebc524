#include "edit/recognise.h"

#include "core/memory.h"
#include "level/mesh/outline.h"

enum { SAMPLES = 64, FINE_SAMPLES = 192, BOX_ANGLES = 90, TURN_SPAN = 3 };

// A misfit is the root mean square of the distances to a template, for a shape of radius 1.
static const struct {
    float line_misfit, circle_misfit, rectangle_misfit, triangle_misfit;
    float most_oval;                  // a circle's length over its width
    float least_box_share;            // that a rectangle fills of the box round it
    float scribble_laps, zigzag_laps; // its length over that of the way round it
    float reversal_deg;
    int least_reversals;
} TUNING = {.line_misfit = 0.075f,
            .circle_misfit = 0.055f,
            .rectangle_misfit = 0.075f,
            .triangle_misfit = 0.1f,
            .most_oval = 1.55f,
            .least_box_share = 0.76f,
            .scribble_laps = 2.1f,
            .zigzag_laps = 1.15f,
            .reversal_deg = 115,
            .least_reversals = 4};

static float length_of(const vec2s *points, int count, bool is_closed) {
    float length = 0;
    for (int i = 1; i < count + is_closed; i++)
        length += glms_vec2_distance(points[i - 1], points[i % count]);
    return length;
}

float recognise_length(const Polyline *line) {
    return length_of(line->points, line->count, false);
}

static Polyline resampled(const vec2s *points, int count, int wanted, bool is_closed) {
    Polyline line = {.count = wanted};
    float step = length_of(points, count, is_closed) / (float)(wanted - !is_closed), passed = 0;
    for (int made = 0, i = 0; made < wanted; made++) {
        float span = glms_vec2_distance(points[i], points[(i + 1) % count]);
        while (i + 2 < count + is_closed && passed + span < step * (float)made) {
            passed += span;
            i++;
            span = glms_vec2_distance(points[i], points[(i + 1) % count]);
        }
        line.points[made] =
            glms_vec2_lerp(points[i], points[(i + 1) % count],
                           glm_clamp_zo((step * (float)made - passed) / fmaxf(span, FLT_MIN)));
    }
    return line;
}

Polyline recognise_smoothed(const vec2s *points, int count, int wanted) {
    Polyline line = resampled(points, count, FINE_SAMPLES, false);
    for (int pass = 0; pass < 2; pass++) {
        Polyline rough = line;
        for (int i = 1; i + 1 < line.count; i++)
            line.points[i] = glms_vec2_lerp(
                rough.points[i], glms_vec2_lerp(rough.points[i - 1], rough.points[i + 1], 0.5f),
                0.5f);
    }
    return resampled(line.points, line.count, wanted, false);
}

static vec2s direction_at(float radians) {
    return (vec2s){{cosf(radians), sinf(radians)}};
}

static float reach_along(const Polyline *line, vec2s direction) {
    float reach = -INFINITY;
    for (int i = 0; i < line->count; i++)
        reach = fmaxf(reach, glms_vec2_dot(line->points[i], direction));
    return reach;
}

void recognise_hull(const Polyline *line, float margin, vec2s corners[RECOGNISE_HULL_SIDES]) {
    const float step_rad = 2 * GLM_PIf / RECOGNISE_HULL_SIDES;
    for (int i = 0; i < RECOGNISE_HULL_SIDES; i++) {
        vec2s a = direction_at(step_rad * (float)i), b = direction_at(step_rad * (float)(i + 1));
        float along_a = reach_along(line, a) + margin, along_b = reach_along(line, b) + margin;
        corners[i] =
            glms_vec2_divs((vec2s){{along_a * b.y - along_b * a.y, along_b * a.x - along_a * b.x}},
                           sinf(step_rad));
    }
}

StrokeBox recognise_box(const Polyline *line) {
    StrokeBox best = {.size = {{INFINITY, INFINITY}}};
    for (int i = 0; i < BOX_ANGLES; i++) {
        StrokeBox box = {.turn_rad = GLM_PI_2f * ((float)i / BOX_ANGLES - 0.5f)};
        for (int axis = 0; axis < 2; axis++) {
            vec2s way = direction_at(box.turn_rad + GLM_PI_2f * (float)axis);
            float ahead = reach_along(line, way), behind = reach_along(line, glms_vec2_negate(way));
            box.size.raw[axis] = ahead + behind;
            box.centre = glms_vec2_muladds(way, (ahead - behind) / 2, box.centre);
        }
        best = box.size.x * box.size.y < best.size.x * best.size.y ? box : best;
    }
    return best;
}

static bool is_scribble(const Polyline *line) {
    vec2s hull[RECOGNISE_HULL_SIDES];
    recognise_hull(line, 0, hull);
    float laps = recognise_length(line) / length_of(hull, RECOGNISE_HULL_SIDES, true);
    int reversals = 0;
    for (int i = TURN_SPAN; i + TURN_SPAN < line->count; i++) {
        vec2s in = glms_vec2_normalize(glms_vec2_sub(line->points[i], line->points[i - TURN_SPAN])),
              out =
                  glms_vec2_normalize(glms_vec2_sub(line->points[i + TURN_SPAN], line->points[i]));
        if (glms_vec2_dot(in, out) < cosf(glm_rad(TUNING.reversal_deg))) {
            reversals++;
            i += 2 * TURN_SPAN;
        }
    }
    return laps > TUNING.scribble_laps ||
           (laps > TUNING.zigzag_laps && reversals >= TUNING.least_reversals);
}

// About its middle, with a radius of 1.
static Polyline centred(Polyline line) {
    vec2s middle = {{0, 0}};
    float spread = 0;
    for (int i = 0; i < line.count; i++)
        middle = glms_vec2_muladds(line.points[i], 1 / (float)line.count, middle);
    for (int i = 0; i < line.count; i++)
        spread += glms_vec2_distance2(line.points[i], middle) / (float)line.count;
    for (int i = 0; i < line.count; i++)
        line.points[i] = glms_vec2_divs(glms_vec2_sub(line.points[i], middle), sqrtf(spread));
    return line;
}

// At the best turn, which has a closed form, and for a loop from the best start.
static float misfit_to(const Polyline *line, const vec2s *corners, int count, bool is_closed) {
    Polyline ours = centred(*line),
             template = centred(resampled(corners, count, SAMPLES, is_closed));
    float best = 0;
    for (int start = 0; start < (is_closed ? SAMPLES : 1); start++) {
        vec2s sum = {{0, 0}};
        for (int i = 0; i < SAMPLES; i++) {
            vec2s a = ours.points[(start + i) % SAMPLES], b = template.points[i];
            sum = glms_vec2_add(sum, (vec2s){{glms_vec2_dot(a, b), glms_vec2_cross(a, b)}});
        }
        best = fmaxf(best, glms_vec2_norm(sum) / SAMPLES);
    }
    return sqrtf(fmaxf(1 - best * best, 0));
}

static float misfit_to_polygon(const Polyline *loop, int sides) {
    vec2s corners[SAMPLES];
    for (int i = 0; i < sides; i++)
        corners[i] = direction_at(2 * GLM_PIf * (float)i / (float)sides);
    return misfit_to(loop, corners, sides, true);
}

// Squeezes a loop along its own long axis until it spreads alike every way, so that any rectangle
// becomes a square and any triangle has equal sides. It is then anticlockwise. Returns by how much.
static float even_out(Polyline *loop) {
    double area = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (int i = 0; i < loop->count; i++) {
        vec2s a = loop->points[i], b = loop->points[(i + 1) % loop->count];
        double cross = glms_vec2_cross(a, b);
        area += cross / 2;
        x += cross * (a.x + b.x) / 6;
        y += cross * (a.y + b.y) / 6;
        xx += cross * (a.x * a.x + a.x * b.x + b.x * b.x) / 12;
        yy += cross * (a.y * a.y + a.y * b.y + b.y * b.y) / 12;
        xy += cross * (2 * a.x * a.y + a.x * b.y + b.x * a.y + 2 * b.x * b.y) / 24;
    }
    xx = xx / area - x * x / (area * area);
    yy = yy / area - y * y / (area * area);
    xy = xy / area - x * y / (area * area);
    double apart = hypot(xx - yy, 2 * xy);
    float stretch = (float)sqrt((xx + yy + apart) / (xx + yy - apart));
    if (!isfinite(stretch))
        return INFINITY;
    for (int i = 0; i < loop->count; i++) {
        loop->points[i] = glms_vec2_rotate(loop->points[i], (float)(-atan2(2 * xy, xx - yy) / 2));
        loop->points[i].y *= area < 0 ? -stretch : stretch;
    }
    return stretch;
}

static StrokeShape recognise_loop(Polyline loop) {
    StrokeBox box = recognise_box(&loop);
    double box_share = fabs(outline_area(loop.points, loop.count)) / (box.size.x * box.size.y);
    float stretch = even_out(&loop);
    if (isinf(stretch))
        return STROKE_LOOP;
    loop = resampled(loop.points, loop.count, SAMPLES, true);
    float circle = misfit_to_polygon(&loop, SAMPLES), square = misfit_to_polygon(&loop, 4),
          triangle = misfit_to_polygon(&loop, 3);
    if (triangle < fminf(circle, square))
        return triangle < TUNING.triangle_misfit ? STROKE_TRIANGLE : STROKE_LOOP;
    if (square < circle)
        return square < TUNING.rectangle_misfit && box_share > TUNING.least_box_share
                   ? STROKE_RECTANGLE
                   : STROKE_LOOP;
    return circle < TUNING.circle_misfit && stretch < TUNING.most_oval ? STROKE_CIRCLE
                                                                       : STROKE_LOOP;
}

StrokeShape recognise_stroke(const vec2s *points, int count) {
    Polyline line = recognise_smoothed(points, count, FINE_SAMPLES);
    if (stroke_normalise(line.points, line.count) == 0)
        return STROKE_LINE;
    if (is_scribble(&line))
        return STROKE_SCRIBBLE;
    if (stroke_close(&line))
        return recognise_loop(line);
    line = resampled(line.points, line.count, SAMPLES, false);
    return misfit_to(&line, (vec2s[]){{{0, 0}}, {{1, 0}}}, 2, false) < TUNING.line_misfit
               ? STROKE_LINE
               : STROKE_CURVE;
}
