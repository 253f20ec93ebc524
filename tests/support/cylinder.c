#include "cylinder.h"

#include "level/texture.h"

#define HALF_ROOT_2 0.70710678f

static const Bone BONES[] = {
    {"lower", RIG_NO_BONE, {{{0, 0, 0, 1}}, {{0, 0, 0}}, {{1, 1, 1}}}},
    {"upper", LOWER, {{{0, 0, 0, 1}}, {{0, 1, 0}}, {{1, 1, 1}}}},
};
static const Joint JOINTS[] = {
    {LOWER, {GLM_MAT4_IDENTITY_INIT}},
    {UPPER, {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 1}}}},
};

static const float TIMES_S[] = {0, 1};
static const vec4s BENDING[] = {{{0, 0, 0, 1}}, {{0, 0, HALF_ROOT_2, HALF_ROOT_2}}},
                   ALONG_X[] = {{{0, 0, 0, 0}}, {{4, 0, 0, 0}}},
                   ALONG_Z[] = {{{0, 1, 0, 0}}, {{0, 1, 2, 0}}},
                   WIDENING[] = {{{1, 1, 1, 0}}, {{3, 1, 1, 0}}};
static const Channel BEND[] = {{UPPER, .rotation = {TIMES_S, BENDING, 2}}},
                     SLIDE[] = {{LOWER, .translation = {TIMES_S, ALONG_X, 2}},
                                {UPPER, .translation = {TIMES_S, ALONG_Z, 2}}},
                     SWELL[] = {{LOWER, .scale = {TIMES_S, WIDENING, 2}}};
static const Clip CLIPS[] = {{"bend", 1, BEND, 1}, {"slide", 1, SLIDE, 2}, {"swell", 1, SWELL, 1}};

static const int ROOTS[] = {LOWER, UPPER};
static const BoneSet SETS[] = {{"legs", &ROOTS[LOWER], 1}, {"torso", &ROOTS[UPPER], 1}};

static const Rig RIG = {{GLM_MAT4_IDENTITY_INIT}, BONES, 2, JOINTS, 2, CLIPS, CLIP_COUNT, SETS, 2};

Figurine cylinder_figurine(void) {
    static const FigurineSection SECTION = {TEXTURE_NONE, .index_count = CYLINDER_INDICES};
    static ModelVertex vertices[CYLINDER_VERTICES];
    static Skinning skinning[CYLINDER_VERTICES];
    static uint32_t indices[CYLINDER_INDICES];
    uint32_t *index = indices;
    for (uint32_t i = 0; i < CYLINDER_VERTICES; i++) {
        uint32_t ring = i / CYLINDER_SIDES, next = ring * CYLINDER_SIDES + (i + 1) % CYLINDER_SIDES;
        float angle_rad = 2 * GLM_PIf * (float)(i % CYLINDER_SIDES) / CYLINDER_SIDES,
              y = (float)ring / 2;
        vec3s out = v3(cosf(angle_rad), 0, sinf(angle_rad));
        vertices[i] =
            (ModelVertex){v3_along(v3(0, y, 0), out, 0.25f), out, .color = {255, 255, 255, 255}};
        skinning[i] = (Skinning){{LOWER, UPPER}, {1 - y / 2, y / 2}};
        const uint32_t quad[] = {i,    i + CYLINDER_SIDES, next,
                                 next, i + CYLINDER_SIDES, next + CYLINDER_SIDES};
        for (int corner = 0; corner < 6 && ring < CYLINDER_RINGS - 1; corner++)
            *index++ = quad[corner];
    }
    Figurine figurine = {
        vertices,          CYLINDER_VERTICES,   indices, CYLINDER_INDICES, .rig = &RIG,
        .bound = vertices, .skinning = skinning};
    for (int detail = 0; detail < FIGURINE_DETAIL_LEVELS; detail++)
        figurine.details[detail] = (FigurineDetail){&SECTION, 1};
    return figurine;
}
