#include "view/world/signpost.h"

// Lengths ending in _r are in the ball's radii, and those in _view in half heights of the picture.
static const struct {
    float appear_s, vanish_s, glide_per_s;
    float step_r, mark_gap_r, mark_r, first_mark_r, marks_per_s, lift_r;
    float near_r, hover, arrow_view, farthest_view, nudge, lean, bob_rad_per_s;
    float pin_r, least_pin_view, most_pin_view;
    float rim, rimless_view, thickness;
    Color face, edge, side;
    uint8_t hidden_mark;
} TUNING = {.appear_s = 0.35f,
            .vanish_s = 0.15f,
            .glide_per_s = 7,
            .step_r = 1.1f,
            .mark_gap_r = 2,
            .mark_r = 0.55f,
            .first_mark_r = 1.5f,
            .marks_per_s = 1.2f,
            .lift_r = 0.15f,
            .near_r = 9,
            .hover = 1.5f,
            .arrow_view = 0.125f,
            .farthest_view = 0.36f,
            .nudge = 0.3f,
            .lean = 1.1f,
            .bob_rad_per_s = 5.5f,
            .pin_r = 0.42f,
            .least_pin_view = 0.06f,
            .most_pin_view = 0.09f,
            .rim = 0.15f,
            .rimless_view = 0.04f,
            .thickness = 0.26f,
            .face = {255, 56, 132, 255},
            .edge = {255, 255, 255, 255},
            .side = {110, 24, 74, 255},
            .hidden_mark = 110};

enum { MOST_CORNERS = 11 };

// Anticlockwise, pointing along +y. Every corner can be seen from the origin.
typedef struct {
    int count;
    vec2s corners[MOST_CORNERS];
} Outline;

// clang-format off
static const Outline ARROW = {11, {{{0.08f, 1}}, {{-0.08f, 1}}, {{-0.92f, 0.04f}}, {{-0.86f, -0.2f}},
                                   {{-0.38f, -0.2f}}, {{-0.38f, -0.9f}}, {{0, -0.94f}}, {{0.38f, -0.9f}},
                                   {{0.38f, -0.2f}}, {{0.86f, -0.2f}}, {{0.92f, 0.04f}}}};
static const Outline CHEVRON = {6, {{{0, 1.2f}}, {{-0.9f, -0.1f}}, {{-0.9f, -1.1f}}, {{0, -0.2f}},
                                    {{0.9f, -1.1f}}, {{0.9f, -0.1f}}}};
static const Outline PIN = {11, {{{0, 1.4f}}, {{-0.68f, 0.14f}}, {{-0.8f, -0.25f}}, {{-0.74f, -0.62f}},
                                 {{-0.52f, -0.94f}}, {{-0.19f, -1.1f}}, {{0.19f, -1.1f}}, {{0.52f, -0.94f}},
                                 {{0.74f, -0.62f}}, {{0.8f, -0.25f}}, {{0.68f, 0.14f}}}};
// clang-format on

// Where an outline lies. The axes carry its size.
typedef struct {
    vec3s centre, across, along;
} Plate;

// One frame's view of the ball.
typedef struct {
    Lines *lines;
    View view;
    vec3s ball;
    float radius_m;
    float bob; // 0..1
} Stage;

static vec3s corner_of(Plate plate, const Outline *outline, int index, float grown) {
    int count = outline->count;
    vec2s at = outline->corners[index % count];
    vec2s in =
        glms_vec2_normalize(glms_vec2_sub(at, outline->corners[(index + count - 1) % count]));
    vec2s out = glms_vec2_normalize(glms_vec2_sub(outline->corners[(index + 1) % count], at));
    float mitre = grown / (1 + glms_vec2_dot(in, out));
    return v3_along(v3_along(plate.centre, plate.across, at.x + mitre * (in.y + out.y)),
                    plate.along, at.y - mitre * (in.x + out.x));
}

static void add_face(Lines *lines, Plate plate, const Outline *outline, float grown, Color color) {
    for (int i = 0; i < outline->count; i++)
        lines_add_triangle(lines, plate.centre, corner_of(plate, outline, i + 1, grown),
                           corner_of(plate, outline, i, grown), color);
}

// A thick sign with a light and a dark rim, to stand out on any ground, over everything.
static void add_sign(Lines *lines, Plate plate, const Outline *outline, vec3s depth) {
    float grown = 1.6f * TUNING.rim;
    for (int i = 0; i < outline->count; i++) {
        vec3s a = corner_of(plate, outline, i, grown), b = corner_of(plate, outline, i + 1, grown);
        lines_add_triangle(lines, a, b, glms_vec3_add(b, depth), TUNING.side);
        lines_add_triangle(lines, a, glms_vec3_add(b, depth), glms_vec3_add(a, depth), TUNING.side);
    }
    add_face(lines, plate, outline, grown, TUNING.side);
    add_face(lines, plate, outline, TUNING.rim, TUNING.edge);
    add_face(lines, plate, outline, 0, TUNING.face);
}

// Half the picture's height, at that point's depth.
static float view_m(const Stage *stage, vec3s point) {
    return glms_vec3_dot(glms_vec3_sub(point, stage->view.eye), stage->view.forward) *
           tanf(stage->view.vertical_fov_rad / 2);
}

// How far apart two points are in the picture, in its half heights.
static float gap_in_view(const Stage *stage, vec3s a, vec3s b) {
    float a_m = view_m(stage, a), b_m = view_m(stage, b);
    if (a_m <= 0 || b_m <= 0)
        return INFINITY;
    return glms_vec3_distance(glms_vec3_divs(glms_vec3_sub(a, stage->view.eye), a_m),
                              glms_vec3_divs(glms_vec3_sub(b, stage->view.eye), b_m));
}

// It floats over the ball on a dial that leans toward the camera, so it is never seen end on, and
// points the way that the player has to push. At the way's end it makes room for the pin.
static void add_arrow(const Stage *stage, const Signpost *signpost, float scale) {
    vec3s normal = glms_vec3_normalize(v3_along(V3_UP, stage->view.forward, -TUNING.lean));
    vec3s along = glms_quat_rotatev(
        glms_quat_mul(slope_rotation(normal), heading_rotation(signpost->heading_rad)),
        v3(0, 0, -1));
    float half_m = view_m(stage, stage->ball), size_m = TUNING.arrow_view * half_m;
    float over_m = fminf(stage->radius_m, TUNING.farthest_view * half_m) + TUNING.hover * size_m;
    vec3s centre = v3_along(stage->ball, stage->view.up, over_m);
    float apart = gap_in_view(stage, v3_along(centre, stage->view.up, -size_m), signpost->pin);
    size_m *= scale * fmaxf(glm_smoothstep(1.4f, 2.2f, apart / TUNING.arrow_view),
                            glm_smoothstep(0.8f, 1,
                                           signpost->length_m / (TUNING.near_r * stage->radius_m)));
    Plate plate = {v3_along(centre, along, TUNING.nudge * size_m * stage->bob),
                   glms_vec3_scale(glms_vec3_cross(along, normal), size_m),
                   glms_vec3_scale(along, 1.15f * size_m)};
    add_sign(stage->lines, plate, &ARROW,
             glms_vec3_scale(stage->view.up, -TUNING.thickness * size_m));
}

static void add_pin(const Stage *stage, const Signpost *signpost, float scale) {
    float half_m = view_m(stage, signpost->pin);
    if (half_m <= 0)
        return;
    float size_m = scale * glm_clamp(TUNING.pin_r * stage->radius_m, TUNING.least_pin_view * half_m,
                                     TUNING.most_pin_view * half_m);
    vec3s right = glms_vec3_normalize(glms_vec3_cross(stage->view.forward, stage->view.up));
    vec3s up = glms_vec3_cross(right, stage->view.forward);
    Plate plate = {v3_along(signpost->pin, up, size_m * (2 + 0.6f * stage->bob)),
                   glms_vec3_scale(right, -size_m), glms_vec3_scale(up, -size_m)};
    add_sign(stage->lines, plate, &PIN, glms_vec3_scale(plate.along, TUNING.thickness));
    Plate eye = {v3_along(plate.centre, plate.along, -0.3f), glms_vec3_scale(plate.across, 0.36f),
                 glms_vec3_scale(plate.along, 0.36f)};
    Outline disc = {.count = MOST_CORNERS};
    for (int i = 0; i < disc.count; i++)
        disc.corners[i] = glms_vec2_rotate((vec2s){{0, 1}}, 2 * GLM_PIf * i / disc.count);
    add_face(stage->lines, eye, &disc, 0, TUNING.edge);
}

static vec3s trail_at(const Stage *stage, const Signpost *signpost, float along_m) {
    float place =
        glm_clamp(along_m / (TUNING.step_r * stage->radius_m), 0, SIGNPOST_POINTS - 1.01f);
    int index = (int)place;
    return glms_vec3_add(stage->ball, glms_vec3_lerp(signpost->trail[index],
                                                     signpost->trail[index + 1], place - index));
}

static bool is_behind_ball(const Stage *stage, vec3s point) {
    vec3s sight = glms_vec3_normalize(glms_vec3_sub(point, stage->view.eye));
    return glms_vec3_norm(glms_vec3_cross(sight, glms_vec3_sub(stage->ball, stage->view.eye))) <
           1.5f * stage->radius_m;
}

// Marks are counted from the prop, so they keep their places as the ball rolls over them. They
// show faintly through furniture, but not through the ball.
static void add_trail(const Stage *stage, const Signpost *signpost, float scale) {
    float radius_m = stage->radius_m, gap_m = TUNING.mark_gap_r * radius_m;
    float end_m = fminf(signpost->length_m, (SIGNPOST_POINTS - 1) * TUNING.step_r * radius_m);
    float first_m = fmodf(signpost->length_m + signpost->flow * gap_m, gap_m);
    for (int mark = 0; first_m + mark * gap_m < end_m; mark++) {
        float at_m = first_m + mark * gap_m;
        float room_m = fminf(at_m - TUNING.first_mark_r * radius_m, end_m - at_m);
        float size_m = scale * TUNING.mark_r * glm_clamp(room_m, 0, radius_m);
        if (size_m <= 0)
            continue;
        vec3s along = glms_vec3_sub(trail_at(stage, signpost, at_m + radius_m),
                                    trail_at(stage, signpost, at_m - radius_m));
        Plate plate = {
            v3_along(trail_at(stage, signpost, at_m), V3_UP, (TUNING.lift_r - 1) * radius_m),
            glms_vec3_scale_as(glms_vec3_cross(along, V3_UP), size_m),
            glms_vec3_scale_as(along, size_m)};
        Color edge = TUNING.edge, face = TUNING.face;
        edge.a = 0;
        face.a = is_behind_ball(stage, plate.centre) ? 0 : TUNING.hidden_mark;
        if (size_m > TUNING.rimless_view * view_m(stage, plate.centre))
            add_face(stage->lines, plate, &CHEVRON, TUNING.rim, edge);
        add_face(stage->lines, plate, &CHEVRON, 0, face);
    }
}

// Fills `trail` with even steps along the way, and returns the way's length.
static float pace_out(const Stage *stage, const Directions *way, vec3s trail[SIGNPOST_POINTS]) {
    float step_m = TUNING.step_r * stage->radius_m, length_m = 0;
    vec3s from = V3_ZERO;
    int filled = 0;
    for (int i = 0; i < way->count; i++) {
        vec3s to = glms_vec3_sub(way->points[i], stage->ball);
        float leg_m = glms_vec3_distance(from, to);
        for (; filled < SIGNPOST_POINTS && filled * step_m < length_m + leg_m; filled++)
            trail[filled] = glms_vec3_lerp(from, to, (filled * step_m - length_m) / leg_m);
        length_m += leg_m;
        from = to;
    }
    while (filled < SIGNPOST_POINTS)
        trail[filled++] = from;
    // The planner's routes zigzag from cell to cell.
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 1; i < SIGNPOST_POINTS - 1; i++)
            trail[i] = glms_vec3_center(trail[i], glms_vec3_center(trail[i - 1], trail[i + 1]));
    }
    return length_m;
}

// Goes that share of the way from what is shown to what is wanted.
static void glide(Signpost *signpost, const Stage *stage, const Directions *way, float share) {
    vec3s trail[SIGNPOST_POINTS], top = way->top;
    signpost->length_m = glm_lerp(signpost->length_m, pace_out(stage, way, trail), share);
    for (int i = 0; i < SIGNPOST_POINTS; i++)
        signpost->trail[i] = glms_vec3_lerp(signpost->trail[i], trail[i], share);
    signpost->pin = glms_vec3_lerp(signpost->pin, top, share);
    // On the route's very end, only the prop itself gives a direction.
    bool arrived = way->count == 1 && signpost->length_m < stage->radius_m;
    vec3s aim = glms_vec3_sub(arrived ? top : way->aim, stage->ball);
    signpost->heading_rad +=
        share * remainderf(atan2f(-aim.x, -aim.z) - signpost->heading_rad, 2 * GLM_PIf);
}

void signpost_add(Signpost *signpost, Lines *lines, const Sim *sim, const Shot *shot,
                  const Directions *way) {
    const Ball *ball = &sim->balls[shot->ball];
    float blend = fminf(shot->blend, 1);
    double now_s = (sim->tick + (double)blend) / SIM_TICK_HZ;
    float elapsed_s = (float)fabs(now_s - signpost->drawn_at_s);
    signpost->drawn_at_s = now_s;
    Stage stage = {lines, shot->view, pose_blend(ball->previous, ball->pose, blend).position,
                   glm_lerp(ball->previous_radius_m, ball->radius_m, blend),
                   0.5f + 0.5f * (float)sin(now_s * TUNING.bob_rad_per_s)};
    if (way)
        glide(signpost, &stage, way,
              signpost->presence > 0 ? 1 - expf(-TUNING.glide_per_s * elapsed_s) : 1);
    signpost->presence =
        glm_clamp_zo(signpost->presence + elapsed_s / (way ? TUNING.appear_s : -TUNING.vanish_s));
    if (signpost->presence == 0)
        return;
    signpost->flow = fmodf(signpost->flow + TUNING.marks_per_s * elapsed_s, 1);
    float scale = glm_ease_back_out(signpost->presence);
    add_trail(&stage, signpost, scale);
    add_pin(&stage, signpost, scale);
    // A camera that rides on the ball has no ball to put it over.
    if (!ball->camera.bound)
        add_arrow(&stage, signpost, scale);
}
