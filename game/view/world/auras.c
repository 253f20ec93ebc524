#include "view/world/auras.h"

#include "gfx/gpu.h"
#include "sim/elements.h"

static const float YIELD_S[ELEMENT_COUNT] = {[ELEMENT_NEUTRAL] = 0.8f,
                                             [ELEMENT_FIRE] = 0.9f,
                                             [ELEMENT_ICE] = 0.25f,
                                             [ELEMENT_EARTH] = 0.25f};
static const float BUBBLE_R = 1.2f, EMBLEM_SHARE = 0.2f;
static const Color ICE[] = {{226, 246, 255, 255}, {204, 236, 252, 255}, {244, 252, 255, 255}};
enum { FLOES = 6, MOST_FLAMES = 12 };

struct Auras {
    GpuHandle flame, bubble, vertex_array;
};

Auras *auras_create(Error *error) {
    Auras *auras = memory_zeroed(1, sizeof *auras);
    auras->flame = gpu_program_with("aura", "#define FLAME\n", NULL, error);
    auras->bubble = gpu_program_with("aura", "", NULL, error);
    auras->vertex_array = gpu_vertex_array(0);
    if (auras->flame && auras->bubble)
        return auras;
    auras_destroy(auras);
    return NULL;
}

void auras_destroy(Auras *auras) {
    if (!auras)
        return;
    gpu_delete_program(auras->flame);
    gpu_delete_program(auras->bubble);
    gpu_delete_vertex_array(auras->vertex_array);
    free(auras);
}

float auras_yielded(const Sim *sim, const Landmark *landmark, float blend) {
    float age_s = ((float)(sim->tick - landmark->opened) + blend) * SIM_TICK_S;
    return landmark->opened ? glm_clamp_zo(age_s / YIELD_S[landmark->feature.element]) : 0;
}

// The inner corners of the grid are shifted, to look like floes.
static vec3s floe_corner(Bounds box, Pose pose, int x, int z) {
    Random random = {(uint64_t)x * 100 + (uint64_t)z};
    float across = ((float)x + (x % FLOES ? random_between(&random, -0.35f, 0.35f) : 0)) / FLOES;
    float along = ((float)z + (z % FLOES ? random_between(&random, -0.35f, 0.35f) : 0)) / FLOES;
    return pose_apply(pose, v3(glm_lerp(box.min.x, box.max.x, across), box.max.y,
                               glm_lerp(box.min.z, box.max.z, along)));
}

void auras_add_ice(Lines *lines, const Sim *sim, float blend) {
    LIST_EACH (landmark, sim->landmarks) {
        if (!feature_yields_to(landmark->feature, ELEMENT_ICE))
            continue;
        const Placement *piece = &sim->level->scenery.items[landmark->piece];
        Bounds box = sim->level->kinds.items[piece->kind].drawn;
        int frozen = (int)(auras_yielded(sim, landmark, blend) * FLOES * FLOES);
        for (int n = 0; n < frozen; n++) {
            int floe = n * 11 % (FLOES * FLOES), x = floe % FLOES, z = floe / FLOES;
            vec3s a = floe_corner(box, piece->pose, x, z),
                  c = floe_corner(box, piece->pose, x + 1, z + 1);
            lines_add_solid(lines, a, floe_corner(box, piece->pose, x, z + 1), c, ICE[n % 3]);
            lines_add_solid(lines, a, c, floe_corner(box, piece->pose, x + 1, z),
                            ICE[(n / 3 + x) % 3]);
        }
    }
}

typedef struct {
    const Auras *auras;
    View view;
    mat4s view_projection;
    float time_s;
} AuraPass;

// A flame stands at the sphere's centre, behind its near half. A bubble goes in front of it.
static void draw_one(const AuraPass *pass, Element element, vec3s centre, float radius_m,
                     float lag_s) {
    if (element != ELEMENT_FIRE && element != ELEMENT_AIR)
        return;
    vec3s to_eye = glms_vec3_sub(pass->view.eye, centre);
    float nearer = element == ELEMENT_AIR ? radius_m / glms_vec3_norm(to_eye) : 0;
    if (nearer >= 1)
        return;
    vec3s right = glms_vec3_crossn(pass->view.up, to_eye), up = glms_vec3_crossn(to_eye, right);
    GpuHandle program = element == ELEMENT_FIRE ? pass->auras->flame : pass->auras->bubble;
    gpu_use_program(program);
    gpu_set_floats(program, "view_projection", pass->view_projection.raw[0], 16);
    gpu_set_floats(program, "sphere",
                   glms_vec4(v3_along(centre, to_eye, nearer), radius_m * (1 - nearer)).raw, 4);
    gpu_set_floats(program, "right", right.raw, 3);
    gpu_set_floats(program, "up", up.raw, 3);
    gpu_set_floats(program, "time", &(float){pass->time_s + lag_s}, 1);
    gpu_draw_quads(1);
}

static void draw_landmark(const AuraPass *pass, const Sim *sim, int index, float blend) {
    const Landmark *landmark = &sim->landmarks.items[index];
    Bounds box = elements_bounds(sim, index);
    vec3s size = bounds_size(box), centre = bounds_centre(box);
    if (landmark->feature.role == FEATURE_ALTAR) {
        float radius_m = EMBLEM_SHARE * fminf(size.x, size.z);
        draw_one(pass, landmark->feature.element,
                 v3(centre.x, box.max.y + 0.8f * radius_m, centre.z), radius_m, (float)index);
        return;
    }
    float burnt = auras_yielded(sim, landmark, blend);
    if (landmark->feature.element != ELEMENT_FIRE || burnt == 0 || burnt == 1)
        return;
    vec3s length = size.x > size.z ? v3(size.x, 0, 0) : v3(0, 0, size.z);
    int count = (int)fminf(ceilf(1.5f * glms_vec3_norm(length) / size.y), MOST_FLAMES);
    for (int i = 0; i < count; i++)
        draw_one(pass, ELEMENT_FIRE,
                 v3_along(centre, length, ((float)i + 0.5f) / (float)count - 0.5f),
                 0.45f * size.y * sinf(GLM_PIf * sqrtf(burnt)), 0.37f * (float)i);
}

void auras_draw(const Auras *auras, const Sim *sim, const Shot *shot, mat4s view_projection) {
    if (sim->landmarks.count == 0)
        return;
    AuraPass pass = {auras, shot->view, view_projection,
                     ((float)sim->tick + shot->blend) * SIM_TICK_S};
    gpu_bind_vertex_array(auras->vertex_array);
    gpu_test_depth(true);
    gpu_write_depth(false);
    gpu_blend(BLEND_BY_ALPHA);
    for (int i = 0; i < sim->landmarks.count; i++)
        draw_landmark(&pass, sim, i, shot->blend);
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            draw_one(&pass, ball->element,
                     pose_blend(ball->previous, ball->pose, fminf(shot->blend, 1)).position,
                     ball->radius_m * (ball->element == ELEMENT_AIR ? BUBBLE_R : 1),
                     (float)(ball - sim->balls));
    }
    gpu_blend(BLEND_OFF);
    gpu_write_depth(true);
    gpu_test_depth(false);
}
