#include "view/world/branding.h"

#include "gfx/gpu.h"

enum { BOARD_VERTICES = 6, BADGES = 6, BADGE_RINGS = 5, BADGE_SIDES = 24 };

static const struct {
    float radius;    // just clear of the bumps on a core that is 1 across
    float badge_deg; // from its middle to its rim
    float lean_deg;  // the first looks up at the camera
    float badge_filled, board_filled;
    float frame_share, leg_share; // of a board's half height
} TUNING = {.radius = 0.515f,
            .badge_deg = 39,
            .lean_deg = 22,
            .badge_filled = 0.9f,
            .board_filled = 0.76f,
            .frame_share = 0.07f,
            .leg_share = 0.07f};

typedef struct {
    vec3s position;
    vec2s spot;
} BrandVertex;

typedef LIST(BrandVertex) BrandVertices;

static const Attribute VERTEX[] = {{0, 3, GPU_FLOAT, offsetof(BrandVertex, position)},
                                   {1, 2, GPU_FLOAT, offsetof(BrandVertex, spot)}};

typedef struct {
    Pose pose;
    float diameter_m;
} Core;

struct Branding {
    GpuPass pass;
    GpuHandle texture;
    int badge_vertices; // they follow the board's
    vec2s picture;      // its width and height, as a unit vector
    Core cores[SIM_MAX_BALLS];
    int core_count;
    Poster posters[POSTERS_MOST];
    float opacities[POSTERS_MOST];
    int poster_count;
    bool shows_posters;
};

// Projected straight on, so that it is undistorted from the front.
static BrandVertex badge_vertex(versors turn, int ring, int side) {
    float angle = 2 * GLM_PIf * side / BADGE_SIDES, out = (float)ring / BADGE_RINGS;
    vec2s spot = {{out * cosf(angle), out * sinf(angle)}};
    vec2s across = glms_vec2_scale(spot, sinf(glm_rad(TUNING.badge_deg)));
    vec3s outward = v3(across.x, across.y, sqrtf(1 - glms_vec2_norm2(across)));
    return (BrandVertex){glms_quat_rotatev(turn, glms_vec3_scale(outward, TUNING.radius)), spot};
}

// Four come up in turn, upright, as the ball rolls ahead from its start; the others are its hubs.
static versors badge_turn(int badge, float heading_rad) {
    versors turn = badge < 4 ? glms_quatv(glm_rad(90.0f * badge - TUNING.lean_deg), v3(1, 0, 0))
                             : heading_rotation(badge == 4 ? GLM_PI_2f : -GLM_PI_2f);
    return glms_quat_mul(heading_rotation(heading_rad), turn);
}

static void upload_shapes(Branding *branding, float heading_rad) {
    static const int QUAD[BOARD_VERTICES][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    BrandVertices vertices = {0};
    for (int i = 0; i < BOARD_VERTICES; i++) {
        vec2s spot = {{2.0f * QUAD[i][0] - 1, 2.0f * QUAD[i][1] - 1}};
        LIST_PUSH(vertices, (BrandVertex){v3(spot.x, spot.y, 0), spot});
    }
    for (int badge = 0; badge < BADGES; badge++) {
        versors turn = badge_turn(badge, heading_rad);
        for (int quad = 0; quad < BADGE_RINGS * BADGE_SIDES; quad++) {
            for (int i = 0; i < BOARD_VERTICES; i++)
                LIST_PUSH(vertices, badge_vertex(turn, quad / BADGE_SIDES + QUAD[i][0],
                                                 quad % BADGE_SIDES + QUAD[i][1]));
        }
    }
    branding->badge_vertices = vertices.count - BOARD_VERTICES;
    gpu_stream(branding->pass.buffer, vertices.items, vertices.count, sizeof(BrandVertex));
    LIST_FREE(vertices);
}

static void upload_picture(Branding *branding, const Logo *logo) {
    branding->texture =
        gpu_bordered_texture(logo->image.rgba, logo->image.width, logo->image.height, logo->ground);
    branding->picture = glms_vec2_normalize((vec2s){{logo->image.width, logo->image.height}});
}

Branding *branding_create(const Level *level, Error *error) {
    Branding *branding = memory_zeroed(1, sizeof *branding);
    if (!gpu_pass_init(&branding->pass, "logo", VERTEX, COUNT_OF(VERTEX), sizeof(BrandVertex),
                       false, error)) {
        branding_destroy(branding);
        return NULL;
    }
    upload_shapes(branding, level->ball.heading_rad);
    upload_picture(branding, &level->logo);
    return branding;
}

void branding_destroy(Branding *branding) {
    if (!branding)
        return;
    gpu_pass_destroy(&branding->pass);
    gpu_delete_texture(branding->texture);
    free(branding);
}

void branding_add_ball(Branding *branding, Pose pose, float core_diameter_m) {
    if (branding && branding->core_count < SIM_MAX_BALLS)
        branding->cores[branding->core_count++] = (Core){pose, core_diameter_m};
}

void branding_add_posters(Branding *branding, const Sim *sim, vec3s eye, int ball) {
    if (!branding)
        return;
    if (branding->poster_count == 0)
        branding->poster_count =
            posters_place(sim, branding->picture.x / branding->picture.y, branding->posters);
    for (int i = 0; i < branding->poster_count; i++)
        branding->opacities[i] = poster_opacity(
            &branding->posters[i], eye, sim->balls[ball].pose.position, sim->balls[ball].radius_m);
    branding->shows_posters = true;
}

// The shader's uniforms.
typedef struct {
    Pose pose;
    vec3s scale, up;
    vec2s picture_reach, frame_from;
    float opacity;
} BrandLook;

static int draw_shape(const Branding *branding, mat4s view_projection, BrandLook look, int first,
                      int count) {
    mat4s placed =
        glms_quat_rotate(glms_translate(view_projection, look.pose.position), look.pose.rotation);
    mat4s to_clip = glms_scale(placed, look.scale);
    GpuHandle program = branding->pass.program;
    gpu_set_floats(program, "to_clip", to_clip.raw[0], 16);
    gpu_set_floats(program, "up", look.up.raw, 3);
    gpu_set_floats(program, "picture_reach", look.picture_reach.raw, 2);
    gpu_set_floats(program, "frame_from", look.frame_from.raw, 2);
    gpu_set_floats(program, "opacity", &(float){look.opacity}, 1);
    gpu_draw_triangles(first, count);
    return count / 3;
}

static int draw_poster(const Branding *branding, mat4s view_projection, int index) {
    const Poster *poster = &branding->posters[index];
    vec2s half = poster->half_size;
    vec2s inside = glms_vec2_subs(half, TUNING.frame_share * half.y);
    vec2s fits =
        glms_vec2_div(glms_vec2_subs(half, (1 - TUNING.board_filled) * half.y), branding->picture);
    float fit = fminf(fits.x, fits.y);
    BrandLook look = {poster->pose, v3(half.x, half.y, 1),
                      .picture_reach = glms_vec2_div(glms_vec2_scale(branding->picture, fit), half),
                      .frame_from = glms_vec2_div(inside, half),
                      .opacity = branding->opacities[index]};
    int triangles = draw_shape(branding, view_projection, look, 0, BOARD_VERTICES);
    look.frame_from = (vec2s){{-1, -1}};
    look.scale = v3(TUNING.leg_share * half.y, poster->legs_m / 2, 1);
    for (int side = -1; side <= 1 && poster->legs_m > 0; side += 2) {
        look.pose.position =
            pose_apply(poster->pose, v3(0.75f * side * half.x, -half.y - poster->legs_m / 2, 0));
        triangles += draw_shape(branding, view_projection, look, 0, BOARD_VERTICES);
    }
    return triangles;
}

int branding_draw(Branding *branding, mat4s view_projection) {
    if (!branding)
        return 0;
    gpu_pass_begin(&branding->pass);
    gpu_bind_texture(0, branding->texture);
    int triangles = 0;
    for (const Core *core = branding->cores; core < branding->cores + branding->core_count;
         core++) {
        BrandLook look = {core->pose,
                          glms_vec3_broadcast(core->diameter_m),
                          rotate_back(core->pose.rotation, V3_UP),
                          glms_vec2_scale(branding->picture, TUNING.badge_filled),
                          {{2, 2}},
                          1};
        triangles +=
            draw_shape(branding, view_projection, look, BOARD_VERTICES, branding->badge_vertices);
    }
    gpu_cull_backs(false);
    gpu_blend(BLEND_BY_ALPHA);
    for (int i = 0; branding->shows_posters && i < branding->poster_count; i++)
        triangles += draw_poster(branding, view_projection, i);
    gpu_blend(BLEND_OFF);
    gpu_cull_backs(true);
    branding->core_count = 0;
    branding->shows_posters = false;
    return triangles;
}
