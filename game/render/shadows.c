#include "render/shadows.h"

static const int CORNER_POINTS[2] = {2, 7};
static const float TWO_BANDS_FROM_PX = 14, FINE_FROM_PX = 22;

static const Attribute OUTLINE = {0, 4, GL_FLOAT, 0};
static const Attribute BAND[] = {
    {1, 4, GL_FLOAT, offsetof(ShadowBand, position)},
    {2, 4, GL_FLOAT, offsetof(ShadowBand, rotation)},
    {3, 3, GL_FLOAT, offsetof(ShadowBand, half_middle)},
};

bool shadows_init(Shadows *shadows, Error *error) {
    *shadows = (Shadows){.program = gpu_program("shadow", false, error)};
    LIST(vec4s) outlines = {0};
    for (int size = 0; size < 2; size++) {
        int count = 4 * CORNER_POINTS[size];
        for (int i = 0; i < count; i++) {
            float angle = -2 * GLM_PIf * (i + 0.5f) / count, x = cosf(angle), z = sinf(angle);
            LIST_PUSH(outlines, (vec4s){{glm_signf(x), glm_signf(z), x, z}});
        }
    }
    glGenVertexArrays(1, &shadows->vertex_array);
    glGenBuffers(1, &shadows->outline_buffer);
    glGenBuffers(1, &shadows->band_buffer);
    glBindVertexArray(shadows->vertex_array);
    gpu_stream(shadows->outline_buffer, outlines.items, outlines.count, sizeof(vec4s));
    gpu_attributes(&OUTLINE, 1, sizeof(vec4s), 0, false);
    LIST_FREE(outlines);
    return shadows->program != 0;
}

void shadows_destroy(Shadows *shadows) {
    glDeleteProgram(shadows->program);
    glDeleteBuffers(1, &shadows->outline_buffer);
    glDeleteBuffers(1, &shadows->band_buffer);
    glDeleteVertexArrays(1, &shadows->vertex_array);
    LIST_FREE(shadows->bands[0]);
    LIST_FREE(shadows->bands[1]);
}

void shadows_add(Shadows *shadows, Pose pose, vec2s half_size, float roundness, float strength,
                 float radius_px) {
    float narrow = glms_vec2_min(half_size), rounding = narrow * roundness;
    float spread = fminf(0.3f * narrow + 0.002f, 0.06f * sqrtf(narrow) + 0.04f * narrow);
    bool two_bands = radius_px >= TWO_BANDS_FROM_PX;
    ShadowBand band = {pose.position,
                       strength * (two_bands ? 0.6f : 1),
                       {0},
                       glms_vec2_subs(half_size, rounding),
                       rounding + spread * 1.5f};
    glm_vec4_ucopy(pose.rotation.raw, band.rotation);
    int size = radius_px >= FINE_FROM_PX;
    LIST_PUSH(shadows->bands[size], band);
    band.strength = strength;
    band.rounding_m = rounding + spread * 0.3f;
    if (two_bands)
        LIST_PUSH(shadows->bands[size], band);
}

void shadows_draw(Shadows *shadows, const mat4s *view_projection) {
    glUseProgram(shadows->program);
    glUniformMatrix4fv(glGetUniformLocation(shadows->program, "view_projection"), 1, GL_FALSE,
                       view_projection->raw[0]);
    glBindVertexArray(shadows->vertex_array);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDepthMask(GL_FALSE);
    for (int size = 0; size < 2; size++) {
        int count = shadows->bands[size].count;
        if (count == 0)
            continue;
        gpu_stream(shadows->band_buffer, shadows->bands[size].items, count, sizeof(ShadowBand));
        gpu_attributes(BAND, COUNT_OF(BAND), sizeof(ShadowBand), 0, true);
        glDrawArraysInstanced(GL_TRIANGLE_FAN, size * 4 * CORNER_POINTS[0], 4 * CORNER_POINTS[size],
                              count);
        shadows->bands[size].count = 0;
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
