// Floors, walls, ramps and toys, each sized for the level's ball.
#include "edit/adding.h"

#include <string.h>

// In diameters of the ball.
static const struct {
    float least, floor, wall, ramp, belt, sheet, belt_speed, lift_speed;
} SIZES = {.least = 0.5f,
           .floor = 0.4f,
           .wall = 0.5f,
           .ramp = 4,
           .belt = 3,
           .sheet = 0.02f,
           .belt_speed = 5,
           .lift_speed = 2};
static const float TOYS_BALL_M = 0.2f; // that the shipped toys are made for
static const float SEESAW_HINGE_M = 0.107f;

static const struct {
    const char *name, *kind, *keys;
} PIECES[PIECE_COUNT] = {
    {"Floor", NULL, NULL},
    {"Wall", NULL, NULL},
    {"Ramp", NULL, NULL},
    {"Block", NULL, NULL},
    {"Conveyor", NULL, NULL},
    {"Ice", NULL, NULL},
    {"Bumper", "bumper", ", \"bumper\": 1.6"},
    {"Trampoline", "trampoline", ", \"bounce\": 0.85"},
    {"Seesaw", "seesaw-stand", ""},
    {"Gate", "toll-gate", ""},
    {"Lift", "lift", ""},
};

const char *pieces_name(PieceType type) {
    return PIECES[type].name;
}

bool pieces_is_rectangle(PieceType type) {
    return type == PIECE_FLOOR || type == PIECE_BLOCK || type == PIECE_ICE;
}

static bool finish_part(Editing *editing, const PiecePlan *plan, Snippet entry, vec3s at,
                        float heading_rad, const char *color) {
    snippet_add(&entry, ", \"at\": %s", snippet_point(editing_style(editing), at).text);
    if (strcmp(snippet_degrees(heading_rad).text, "0") != 0)
        snippet_add(&entry, ", \"heading\": %s", snippet_degrees(heading_rad).text);
    snippet_add(&entry, ", \"color\": %s }", snippet_text(color ? color : plan->color).text);
    return adding_entry(editing, SOURCE_SCENERY, entry);
}

// It reaches down to the lowest ground along it, so that no ball gets under.
static float lowest_ground_y(const Editing *editing, const PiecePlan *plan) {
    enum { STEPS = 16 };
    float y = fminf(plan->from.y, plan->to.y);
    for (int i = 0; plan->is_on_terrain && i <= STEPS; i++)
        y = fminf(y, things_ground_y(&editing->things,
                                     glms_vec3_lerp(plan->from, plan->to, (float)i / STEPS)));
    return y;
}

static bool add_box(Editing *editing, const PiecePlan *plan) {
    float ball_m = editing_ball_m(editing);
    LengthStyle style = editing_style(editing);
    vec3s span = v3_flat(glms_vec3_sub(plan->to, plan->from));
    bool is_upright = plan->type == PIECE_WALL || plan->type == PIECE_BLOCK;
    float top_y = is_upright
                      ? fmaxf(plan->from.y, plan->to.y) + plan->height_m
                      : plan->from.y + SIZES.sheet * ball_m * (plan->type == PIECE_FLOOR ? 1 : 2);
    float bottom_y = is_upright ? lowest_ground_y(editing, plan) : top_y - SIZES.floor * ball_m;
    float width_m = ball_m * (plan->type == PIECE_WALL ? SIZES.wall : SIZES.belt);
    bool is_square = pieces_is_rectangle(plan->type);
    vec3s size = is_square ? v3(fabsf(span.x), top_y - bottom_y, fabsf(span.z))
                           : v3(width_m, top_y - bottom_y, glms_vec3_norm(span));
    if (fminf(size.x, size.z) < SIZES.least * ball_m)
        return editing_refuse(editing, "Drag from %s to the other",
                              is_square ? "one corner" : "one end");
    Snippet entry = snippet("{ \"box\": %.100s", snippet_point(style, size).text);
    if (plan->type == PIECE_ICE)
        snippet_add(&entry, ", \"friction\": 0.1, \"shine\": true");
    if (plan->type == PIECE_CONVEYOR)
        snippet_add(&entry, ", \"conveyor\": %s",
                    snippet_point(style, v3(0, 0, -SIZES.belt_speed * ball_m)).text);
    vec3s middle = at_height(xz_of(glms_vec3_center(plan->from, plan->to)), (top_y + bottom_y) / 2);
    return finish_part(editing, plan, entry, middle, is_square ? 0 : heading_of(span),
                       plan->type == PIECE_ICE        ? "glass"
                       : plan->type == PIECE_CONVEYOR ? "slate"
                                                      : NULL);
}

// One that ends on something higher than its foot meets that.
static bool add_ramp(Editing *editing, const PiecePlan *plan) {
    float ball_m = editing_ball_m(editing);
    LengthStyle style = editing_style(editing);
    bool goes_down = plan->from.y - plan->to.y > ball_m / 4;
    vec3s foot = goes_down ? plan->to : plan->from, head = goes_down ? plan->from : plan->to;
    vec3s span = v3_flat(glms_vec3_sub(head, foot));
    float length_m = glms_vec3_norm(span),
          rise_m = head.y - foot.y > ball_m / 4 ? head.y - foot.y : plan->height_m;
    if (length_m < SIZES.least * ball_m)
        return editing_refuse(editing, "Drag from its foot to its top");
    vec2s outline[] = {{{0, 0}}, {{length_m, 0}}, {{length_m, rise_m}}};
    return finish_part(editing, plan,
                       snippet("{ \"extrude\": { \"outline\": %.300s, \"depth\": %.30s }",
                               snippet_xz_list(style, outline, COUNT_OF(outline)).text,
                               snippet_length(style, SIZES.ramp * ball_m).text),
                       foot, heading_of(span) + GLM_PI_2f, NULL);
}

static Snippet add_shaft(Editing *editing, const PiecePlan *plan) {
    LengthStyle style = editing_style(editing);
    Snippet name = sketching_path_name(editing, "lift");
    json_text_set(&editing->json, editing_list(editing, SOURCE_PATHS), name.text,
                  snippet("{ \"through\": [%.100s, %.100s], \"loop\": false, \"wait\": 3 }",
                          snippet_point(style, plan->from).text,
                          snippet_point(style, v3_along(plan->from, V3_UP, plan->height_m)).text)
                      .text);
    return snippet(", \"follow\": \"%.40s\", \"speed\": %.30s", name.text,
                   snippet_length(style, SIZES.lift_speed * editing_ball_m(editing)).text);
}

static bool add_toy(Editing *editing, const PiecePlan *plan) {
    float ball_m = editing_ball_m(editing);
    LengthStyle style = editing_style(editing);
    vec3s span = v3_flat(glms_vec3_sub(plan->to, plan->from));
    float heading_rad = glms_vec3_norm(span) > SIZES.least * ball_m ? heading_of(span) : 0;
    ChosenKind toy = {.scale =
                          strtof(snippet_number(ball_m / TOYS_BALL_M / style.scale).text, NULL),
                      .is_scenery = plan->type != PIECE_LIFT};
    if (plan->type == PIECE_SEESAW) {
        ChosenKind plank = {"seesaw", .scale = toy.scale};
        Snippet entry = adding_begin(
            editing, &plank, v3_along(plan->from, V3_UP, SEESAW_HINGE_M * ball_m / TOYS_BALL_M),
            heading_rad);
        snippet_add(
            &entry,
            ", \"rotate\": [9, 0, 0], \"by_origin\": true, \"hinge\": { \"axis\": [1, 0, 0] } }");
        editing_append(editing, SOURCE_PROPS, entry.text);
    }
    snprintf(toy.id, sizeof toy.id, "%s", PIECES[plan->type].kind);
    Snippet entry = adding_begin(editing, &toy, plan->from, heading_rad);
    snippet_add(&entry, "%s",
                plan->type == PIECE_LIFT ? add_shaft(editing, plan).text : PIECES[plan->type].keys);
    if (plan->type == PIECE_GATE)
        snippet_add(&entry, ", \"opens_at\": %s", snippet_length(style, 1.4f * ball_m).text);
    return adding_finish(editing, &toy, entry,
                         plan->type != PIECE_LIFT && plan->type != PIECE_SEESAW);
}

bool pieces_add(Editing *editing, PiecePlan plan) {
    return PIECES[plan.type].kind    ? add_toy(editing, &plan)
           : plan.type == PIECE_RAMP ? add_ramp(editing, &plan)
                                     : add_box(editing, &plan);
}
