#include "level/stroke/fit.h"

enum { COUNT = SILHOUETTE_POINTS, SPAN = 5, ROUND_POINTS = 40 };

// A hand slows for a corner, so a slow turn is one at a gentler angle.
static const struct {
    float sharp_deg, slow_deg, slow_pace;
    float bow;     // of a side that was meant to be straight, as a share of its length
    float ovality; // of a circle, as a share of its radius
    float facet_deg;
} TUNING = {.sharp_deg = 36,
            .slow_deg = 28,
            .slow_pace = 0.5f,
            .bow = 0.06f,
            .ovality = 0.13f,
            .facet_deg = 9};

typedef struct {
    const Contour *edge;
    bool is_corner[COUNT];
    vec2s *outline;
    int count;
} Fit;

static vec2s at(const Fit *fit, int index) {
    return fit->edge->points[(index + COUNT) % COUNT];
}

static vec2s way(vec2s from, vec2s to) {
    return glms_vec2_normalize(glms_vec2_sub(to, from));
}

static float degrees_between(vec2s a, vec2s b) {
    return glm_deg(acosf(glm_clamp(glms_vec2_dot(a, b), -1, 1)));
}

static float turn_deg(const Fit *fit, int index, int span) {
    return degrees_between(way(at(fit, index - span), at(fit, index)),
                           way(at(fit, index), at(fit, index + span)));
}

// Returns the first, or -1. On a curve, a longer span turns farther; at a corner, no farther.
static int find_corners(Fit *fit) {
    float turns[COUNT];
    for (int i = 0; i < COUNT; i++)
        turns[i] = turn_deg(fit, i, SPAN);
    int first = -1, count = 0;
    for (int i = COUNT - 1; i >= 0; i--) {
        bool is_corner =
            turns[i] >
                (fit->edge->paces[i] < TUNING.slow_pace ? TUNING.slow_deg : TUNING.sharp_deg) &&
            (turn_deg(fit, i, 3 * SPAN) < 1.7f * turns[i] || turns[i] > 2 * TUNING.sharp_deg);
        for (int near = 1; near <= SPAN; near++)
            is_corner &= turns[i] > turns[(i + near) % COUNT] &&
                         turns[i] >= turns[(i + COUNT - near) % COUNT];
        fit->is_corner[i] = is_corner;
        first = is_corner ? i : first;
        count += is_corner;
    }
    // A blunt one by itself is only where the line's ends met.
    if (count != 1 || turns[first] > 2 * TUNING.sharp_deg)
        return first;
    fit->is_corner[first] = false;
    return -1;
}

static void emit(Fit *fit, vec2s point) {
    if (fit->count < DRAWING_MOST_POINTS)
        fit->outline[fit->count] = point;
    fit->count++;
}

static bool fit_circle(Fit *fit) {
    vec2s centre = {{0, 0}};
    float least = INFINITY, most = 0;
    for (int i = 0; i < COUNT; i++)
        centre = glms_vec2_add(centre, glms_vec2_divs(at(fit, i), COUNT));
    for (int i = 0; i < COUNT; i++) {
        least = fminf(least, glms_vec2_distance(centre, at(fit, i)));
        most = fmaxf(most, glms_vec2_distance(centre, at(fit, i)));
    }
    if (most - least > TUNING.ovality * (most + least))
        return false;
    for (int i = 0; i < ROUND_POINTS; i++)
        emit(fit, glms_vec2_add(centre, glms_vec2_rotate((vec2s){{most, 0}},
                                                         2 * GLM_PIf * (float)i / ROUND_POINTS)));
    return true;
}

static bool is_straight(const Fit *fit, int from, int to, float tolerance) {
    vec2s start = at(fit, from), along = way(start, at(fit, to));
    float length = glms_vec2_distance(start, at(fit, to));
    bool is_a_side = fit->is_corner[from % COUNT] && fit->is_corner[to % COUNT];
    for (int i = from; i < to; i++) {
        if (length == 0 ||
            fabsf(glms_vec2_cross(along, glms_vec2_sub(at(fit, i), start))) >
                (is_a_side ? fmaxf(2.2f * tolerance, TUNING.bow * length) : tolerance / 4))
            return false;
    }
    return true;
}

// Leaving a point toward `side`, 1 or -1. Pieces share it where they meet, unless that is a corner.
static vec2s tangent(const Fit *fit, int index, int side) {
    return way(at(fit, fit->is_corner[index % COUNT] ? index : index - SPAN * side),
               at(fit, index + SPAN * side));
}

typedef struct {
    vec2s points[4];
} Bezier;

static vec2s bezier_at(const Bezier *curve, float t) {
    vec2s point;
    for (int axis = 0; axis < 2; axis++)
        point.raw[axis] = glm_bezier(t, curve->points[0].raw[axis], curve->points[1].raw[axis],
                                     curve->points[2].raw[axis], curve->points[3].raw[axis]);
    return point;
}

// The handles' lengths, by least squares.
static Bezier fit_bezier(const Fit *fit, int from, int to) {
    Bezier curve = {{at(fit, from), at(fit, from), at(fit, to), at(fit, to)}};
    vec2s out = tangent(fit, from, 1), in = tangent(fit, to, -1);
    float aa = 0, ab = 0, bb = 0, ax = 0, bx = 0, length = 0;
    for (int i = from; i < to; i++) {
        float t = (float)(i - from) / (float)(to - from);
        vec2s a = glms_vec2_scale(out, 3 * t * (1 - t) * (1 - t)),
              b = glms_vec2_scale(in, 3 * t * t * (1 - t));
        vec2s miss = glms_vec2_sub(at(fit, i), bezier_at(&curve, t));
        aa += glms_vec2_dot(a, a);
        ab += glms_vec2_dot(a, b);
        bb += glms_vec2_dot(b, b);
        ax += glms_vec2_dot(a, miss);
        bx += glms_vec2_dot(b, miss);
        length += glms_vec2_distance(at(fit, i), at(fit, i + 1));
    }
    float first = (ax * bb - bx * ab) / (aa * bb - ab * ab),
          second = (bx * aa - ax * ab) / (aa * bb - ab * ab);
    bool is_sound = first > length / 6 && second > length / 6 && first < length && second < length;
    curve.points[1] =
        glms_vec2_add(curve.points[0], glms_vec2_scale(out, is_sound ? first : length / 3));
    curve.points[2] =
        glms_vec2_add(curve.points[3], glms_vec2_scale(in, is_sound ? second : length / 3));
    return curve;
}

// Emits the piece but for its end, and returns 0; or returns where to split it.
static int fit_piece(Fit *fit, int from, int to, float tolerance) {
    if (to - from < 4 || is_straight(fit, from, to, tolerance)) {
        emit(fit, at(fit, from));
        return 0;
    }
    Bezier curve = fit_bezier(fit, from, to);
    int worst = 0;
    for (int i = from + 2; i < to - 1; i++) {
        float miss = glms_vec2_distance(at(fit, i),
                                        bezier_at(&curve, (float)(i - from) / (float)(to - from)));
        worst = miss > tolerance ? i : worst;
        tolerance = fmaxf(tolerance, miss);
    }
    if (worst)
        return worst;
    emit(fit, curve.points[0]);
    vec2s heading = way(curve.points[0], curve.points[1]);
    for (int i = 1, count = 2 * (to - from), last = 0; i < count - 2; i++) {
        vec2s point = bezier_at(&curve, (float)i / (float)count),
              onward = way(point, bezier_at(&curve, (float)(i + 1) / (float)count));
        if (i - last < 4 || degrees_between(heading, onward) < TUNING.facet_deg)
            continue;
        emit(fit, point);
        heading = onward;
        last = i;
    }
    return 0;
}

int fit_outline(const Contour *edge, float tolerance, vec2s outline[DRAWING_MOST_POINTS]) {
    Fit fit = {.edge = edge, .outline = outline};
    int first = find_corners(&fit);
    if (first < 0 && fit_circle(&fit))
        return fit.count;
    first = first < 0 ? 0 : first;
    bool is_joint[COUNT] = {0};
    is_joint[first] = true;
    for (int from = first, to; from < first + COUNT;) {
        for (to = from + 1; !is_joint[to % COUNT] && !fit.is_corner[to % COUNT];)
            to++;
        int split = fit_piece(&fit, from, to, tolerance);
        is_joint[split % COUNT] |= split > 0;
        from = split ? from : to;
    }
    return fit.count <= DRAWING_MOST_POINTS ? fit.count : 0;
}
