#include "gfx/shadows.h"

static const Attribute PATCH[] = {
    {0, 4, GPU_FLOAT, offsetof(ShadowPatch, position)},
    {1, 4, GPU_FLOAT, offsetof(ShadowPatch, rotation)},
    {2, 4, GPU_FLOAT, offsetof(ShadowPatch, half_middle)},
};

bool shadows_init(Shadows *shadows, Error *error) {
    return gpu_pass_init(&shadows->pass, "shadow", PATCH, COUNT_OF(PATCH), sizeof(ShadowPatch),
                         true, error);
}

void shadows_destroy(Shadows *shadows) {
    gpu_pass_destroy(&shadows->pass);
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
    gpu_use_program(shadows->pass.program);
    gpu_set_floats(shadows->pass.program, "view_projection", view_projection->raw[0], 16);
    gpu_bind_vertex_array(shadows->pass.vertex_array);
    gpu_stream(shadows->pass.buffer, shadows->patches.items, shadows->patches.count,
               sizeof(ShadowPatch));
    gpu_blend(BLEND_MULTIPLY);
    gpu_write_depth(false);
    gpu_draw_quads(shadows->patches.count);
    gpu_write_depth(true);
    gpu_blend(BLEND_OFF);
    shadows->patches.count = 0;
}
