#include "view/world/shadows.h"

static const Attribute PATCH[] = {
    {0, 4, GL_FLOAT, offsetof(ShadowPatch, position)},
    {1, 4, GL_FLOAT, offsetof(ShadowPatch, rotation)},
    {2, 4, GL_FLOAT, offsetof(ShadowPatch, half_middle)},
};

bool shadows_init(Shadows *shadows, Error *error) {
    *shadows = (Shadows){.program = gpu_program("shadow", false, error)};
    glGenVertexArrays(1, &shadows->vertex_array);
    glGenBuffers(1, &shadows->buffer);
    glBindVertexArray(shadows->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, shadows->buffer);
    gpu_attributes(PATCH, COUNT_OF(PATCH), sizeof(ShadowPatch), 0, true);
    return shadows->program != 0;
}

void shadows_destroy(Shadows *shadows) {
    glDeleteProgram(shadows->program);
    glDeleteBuffers(1, &shadows->buffer);
    glDeleteVertexArrays(1, &shadows->vertex_array);
    LIST_FREE(shadows->patches);
}

void shadows_add(Shadows *shadows, Pose pose, vec2s half_size, float roundness, float strength) {
    float narrow = glms_vec2_min(half_size), rounding = narrow * roundness;
    float spread = fminf(0.3f * narrow + 0.002f, 0.06f * sqrtf(narrow) + 0.04f * narrow);
    ShadowPatch patch = {pose.position,
                         strength,
                         {0},
                         glms_vec2_subs(half_size, rounding),
                         rounding + 0.3f * spread,
                         rounding + 1.3f * spread};
    glm_vec4_ucopy(pose.rotation.raw, patch.rotation);
    LIST_PUSH(shadows->patches, patch);
}

void shadows_draw(Shadows *shadows, const mat4s *view_projection) {
    if (shadows->patches.count == 0)
        return;
    glUseProgram(shadows->program);
    glUniformMatrix4fv(glGetUniformLocation(shadows->program, "view_projection"), 1, GL_FALSE,
                       view_projection->raw[0]);
    glBindVertexArray(shadows->vertex_array);
    gpu_stream(shadows->buffer, shadows->patches.items, shadows->patches.count,
               sizeof(ShadowPatch));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, shadows->patches.count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    shadows->patches.count = 0;
}
