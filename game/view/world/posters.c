#include "view/world/posters.h"

#include "sim/outcome.h"
#include "view/world/shot.h"

enum {
    SAMPLES_ACROSS = 7,
    SAMPLES = SAMPLES_ACROSS * 3,
    DIRECTIONS = 72,
    FARTHEST_AHEAD_D = 8,
    GAP_STEPS = 3
};

// Lengths are in diameters of the ball that it is meant for. The camera sees nothing higher than
// itself, which is under 3.
static const struct {
    float area_d2, widest_d, tallest_d;
    float legs_d, best_ahead_d, lane_d;
    float widest_view; // from the middle of the picture, over the distance
    float off_wall_share, wall_reach_d, apart_cosine;
    float goal_weight;
} TUNING = {.area_d2 = 3,
            .widest_d = 3,
            .tallest_d = 1.5f,
            .legs_d = 0.55f,
            .best_ahead_d = 3.5f,
            .lane_d = 0.7f,
            .widest_view = 0.52f,
            .off_wall_share = 0.035f,
            .wall_reach_d = 40,
            .apart_cosine = 0.6f,
            .goal_weight = 10};

static const float SIGN_SCALES[] = {1, 0.8f, 0.6f, 0.4f},
                   WALL_HEIGHTS_D[] = {1.2f, 1.7f, 2.2f, 2.8f};

static const Filter SOLID = {.layers = PHYSICS_SOLID},
                    ANYTHING = {.layers = PHYSICS_SOLID | PHYSICS_LOOSE};

static vec2s half_size_for(float aspect, float diameter_m) {
    aspect = glm_clamp(aspect, 0.6f, 3.2f);
    float height_d =
        fminf(fminf(sqrtf(TUNING.area_d2 / aspect), TUNING.tallest_d), TUNING.widest_d / aspect);
    return glms_vec2_scale((vec2s){{aspect, 1}}, height_d * diameter_m / 2);
}

// From its bottom left corner, row by row.
static vec3s sample(const Poster *poster, int index, float out_m) {
    int column = index % SAMPLES_ACROSS, row = index / SAMPLES_ACROSS;
    return pose_apply(poster->pose,
                      v3(poster->half_size.x * (2.0f * column / (SAMPLES_ACROSS - 1) - 1),
                         poster->half_size.y * (row - 1), out_m));
}

static float share_seen(const Sim *sim, const Poster *poster, vec3s eye) {
    int seen = 0;
    for (int i = 0; i < SAMPLES; i++)
        seen += !physics_cast(sim->physics, eye, sample(poster, i, 0), 0, ANYTHING, &(Hit){0}) &&
                physics_near(sim->physics, sample(poster, i, 0), poster->half_size.y / 4, ANYTHING)
                        .count == 0;
    return (float)seen / SAMPLES;
}

// 1 where it is all in front of props, and more where the player has been told to look for them.
static float share_hiding_props(const Sim *sim, const Poster *sign, vec3s eye) {
    float hiding = 0;
    for (int i = 0; i < SAMPLES; i++) {
        vec3s at = sample(sign, i, 0);
        Hit hit;
        if (!physics_cast(sim->physics, at, glms_vec3_lerp(eye, at, 3), sign->half_size.y / 4,
                          (Filter){.layers = PHYSICS_LOOSE | PHYSICS_FIXED}, &hit))
            continue;
        bool sought = sim->level->goal_kinds.count > 0 &&
                      sim->kinds[sim->props.items[hit.tag].placement.kind].is_goal;
        hiding += sought ? TUNING.goal_weight : 1;
    }
    return hiding / SAMPLES;
}

static bool has_ground(const Sim *sim, const Poster *sign) {
    for (int corner = 0; corner < SAMPLES_ACROSS; corner += SAMPLES_ACROSS - 1) {
        vec3s top = sample(sign, corner, 0);
        if (!physics_cast(sim->physics, top, v3_along(top, V3_UP, -1.2f * sign->legs_m), 0, SOLID,
                          &(Hit){0}))
            return false;
    }
    return true;
}

// Being seen whole counts most, then standing on something, then size and hiding little.
static float rate_sign(const Sim *sim, const Poster *sign, View view, float scale) {
    vec3s right = glms_vec3_cross(view.forward, view.up);
    for (int corner = 0; corner < SAMPLES_ACROSS; corner += SAMPLES_ACROSS - 1) {
        vec3s sight = glms_vec3_sub(sample(sign, corner, 0), view.eye);
        if (fabsf(glms_vec3_dot(sight, right)) >
            TUNING.widest_view * glms_vec3_dot(sight, view.forward))
            return -10 - scale;
    }
    return 8 * share_seen(sim, sign, view.eye) + 2 * has_ground(sim, sign) + 2 * scale -
           share_hiding_props(sim, sign, view.eye);
}

// Beside the ball's way forward, and turned toward the camera.
static Poster place_sign(const Sim *sim, float aspect) {
    const Ball *ball = &sim->balls[0];
    View view = shot_of_player(sim, 0, 1).view;
    float diameter_m = 2 * ball->radius_m, heading_rad = ball->camera.heading_rad;
    Poster best = {0};
    float best_score = -INFINITY;
    for (const float *scale = SIGN_SCALES; scale < SIGN_SCALES + COUNT_OF(SIGN_SCALES); scale++) {
        Poster sign = {.half_size = half_size_for(aspect, *scale * diameter_m),
                       .legs_m = TUNING.legs_d * diameter_m};
        for (int ahead_d = 0; ahead_d <= FARTHEST_AHEAD_D; ahead_d++) {
            for (int place = 0; place < 8; place++) {
                int steps_out = place / 2;
                float aside_m = sign.half_size.x + (TUNING.lane_d + 0.5f * steps_out) * diameter_m;
                vec3s at = v3_along(ball->pose.position, heading_forward(heading_rad),
                                    ahead_d * diameter_m);
                at = v3_along(at, heading_right(heading_rad), place % 2 ? aside_m : -aside_m);
                at.y += sign.legs_m + sign.half_size.y - ball->radius_m;
                sign.pose = pose_of(at, heading_rotation(heading_of(glms_vec3_sub(at, view.eye))));
                float score = rate_sign(sim, &sign, view, *scale) -
                              0.04f * (fabsf(ahead_d - TUNING.best_ahead_d) + steps_out);
                if (score > best_score) {
                    best_score = score;
                    best = sign;
                }
            }
        }
    }
    return best;
}

static bool is_flat_behind(const Sim *sim, const Poster *poster, float gap_m) {
    for (int i = 0; i < SAMPLES; i++) {
        Hit hit;
        if (!physics_cast(sim->physics, sample(poster, i, 0), sample(poster, i, -1.5f * gap_m), 0,
                          SOLID, &hit) ||
            hit.distance_m < gap_m / 2)
            return false;
    }
    return true;
}

// Windows, curtains and pictures are often only drawn, so no ray finds them.
static bool covers_fittings(const Level *level, const Poster *poster, float gap_m) {
    versors back = glms_quat_conjugate(poster->pose.rotation);
    Pose into = pose_of(glms_quat_rotatev(back, glms_vec3_negate(poster->pose.position)), back);
    LIST_EACH (piece, level->scenery) {
        const Kind *kind = &level->kinds.items[piece->kind];
        if (kind->solid)
            continue;
        Bounds box = bounds_posed(kind->drawn, pose_combine(into, piece->pose));
        if (box.max.z > -gap_m / 8 && box.min.z < poster->half_size.y &&
            box.max.x > -poster->half_size.x && box.min.x < poster->half_size.x &&
            box.max.y > -poster->half_size.y && box.min.y < poster->half_size.y)
            return true;
    }
    return false;
}

static bool hang(const Sim *sim, vec3s eye, vec3s way, float diameter_m, Poster *poster) {
    Hit wall;
    if (!physics_cast(sim->physics, eye, v3_along(eye, way, TUNING.wall_reach_d * diameter_m), 0,
                      (Filter){.layers = PHYSICS_SCENERY}, &wall) ||
        fabsf(wall.normal.y) > 0.02f)
        return false;
    versors turn = heading_rotation(heading_of(glms_vec3_negate(wall.normal)));
    float gap_m = 0;
    bool covers = true;
    for (int step = 0; step < GAP_STEPS && covers; step++) { // out, until it clears any panelling
        gap_m += TUNING.off_wall_share * glms_vec2_norm(poster->half_size);
        poster->pose = pose_of(v3_along(wall.point, wall.normal, gap_m), turn);
        covers = covers_fittings(sim->level, poster, gap_m);
    }
    if (covers || !is_flat_behind(sim, poster, gap_m))
        return false;
    for (int i = 0; i < SAMPLES; i++) {
        if (physics_cast(sim->physics, sample(poster, i, 0), sample(poster, i, 2 * diameter_m), 0,
                         SOLID, &wall))
            return false;
    }
    return true;
}

static bool is_new_direction(const Poster *hung, int count, vec3s eye, vec3s way) {
    for (int i = 0; i < count; i++) {
        vec3s toward = glms_vec3_normalize(v3_flat(glms_vec3_sub(hung[i].pose.position, eye)));
        if (glms_vec3_dot(toward, way) > TUNING.apart_cosine)
            return false;
    }
    return true;
}

// Low before high, and ahead before behind.
static int hang_on_walls(const Sim *sim, float aspect, Poster *hung, int most) {
    const Level *level = sim->level;
    float start_m = (float)level->ball.diameter_m;
    float diameter_m =
        glm_clamp(sqrtf(start_m * (float)sim_goal_diameter(sim)), 1.5f * start_m, 4 * start_m);
    int count = 0;
    for (int i = 0; i < COUNT_OF(WALL_HEIGHTS_D) * DIRECTIONS && count < most; i++) {
        int steps = (i % DIRECTIONS + 1) / 2;
        vec3s eye = v3_along(level->ball.at, V3_UP, WALL_HEIGHTS_D[i / DIRECTIONS] * diameter_m);
        vec3s way = heading_forward(level->ball.heading_rad +
                                    (i % 2 ? steps : -steps) * 2 * GLM_PIf / DIRECTIONS);
        hung[count] = (Poster){.half_size = half_size_for(aspect, diameter_m)};
        count += is_new_direction(hung, count, eye, way) &&
                 hang(sim, eye, way, diameter_m, &hung[count]);
    }
    return count;
}

int posters_place(const Sim *sim, float aspect, Poster posters[POSTERS_MOST]) {
    int count = hang_on_walls(sim, aspect, posters, POSTERS_MOST - 1);
    posters[count] = place_sign(sim, aspect); // last, as it may be seen through
    return count + 1;
}

static vec3s in_frame(const Poster *poster, vec3s point) {
    return rotate_back(poster->pose.rotation, glms_vec3_sub(point, poster->pose.position));
}

float poster_opacity(const Poster *poster, vec3s eye, vec3s ball_centre, float ball_radius_m) {
    if (poster->legs_m == 0)
        return 1;
    vec3s from = in_frame(poster, eye), ball = in_frame(poster, ball_centre);
    // Where the line of sight crosses its plane, or else the ball's own place.
    vec3s nearest =
        from.z * ball.z < 0 ? glms_vec3_lerp(from, ball, from.z / (from.z - ball.z)) : ball;
    vec3s gap = v3(fmaxf(fabsf(nearest.x) - poster->half_size.x, 0),
                   fmaxf(fabsf(nearest.y) - poster->half_size.y, 0), nearest.z);
    return glm_lerp(0.2f, 1, glm_smoothstep(0.7f, 1.3f, glms_vec3_norm(gap) / ball_radius_m));
}
