#include "gfx/instances.h"

#include "core/memory.h"

#include <epoxy/gl.h>

static const Attribute INSTANCE[] = {
    {3, 4, GPU_FLOAT, offsetof(Instance, position)},
    {4, 4, GPU_FLOAT, offsetof(Instance, rotation)},
    {5, 4, GPU_UNSIGNED_BYTE, offsetof(Instance, tint)},
    {7, 2, GPU_FLOAT, offsetof(Instance, first_joint)},
};

void instances_init(Instances *instances) {
    glGenBuffers(1, &instances->buffer);
    instances->has_base_instance = epoxy_has_gl_extension("GL_ARB_base_instance");
}

void instances_destroy(Instances *instances) {
    glDeleteBuffers(1, &instances->buffer);
}

static void point_at(const Instances *instances, int first) {
    gpu_attributes(instances->buffer, INSTANCE, COUNT_OF(INSTANCE), sizeof(Instance), first, true);
}

void instances_attach(const Instances *instances) {
    point_at(instances, 0);
}

void instances_use_program(const Instances *instances, GLuint program) {
    glUseProgram(program);
    gpu_set_floats(program, "view_projection", instances->view_projection.raw[0], 16);

    gpu_set_floats(program, "sky", instances->sky.raw, 3);
    gpu_set_floats(program, "grade", instances->grade.raw[0], 16);
    gpu_set_int(program, "palettes", PALETTE_TEXTURE_UNIT);
    if (!instances->takes_sun_shadows)
        return;
    gpu_set_floats(program, "sun_view_projection", instances->sun_view_projection.raw[0], 16);
    gpu_set_floats(program, "sun_texel",
                   &(float){instances->is_sunlit ? instances->sun_texel_m : 0}, 1);
    gpu_set_int(program, "sun_depths", SUN_TEXTURE_UNIT);
}

int instances_draw(const Instances *instances, Batch batch, size_t first_index, int index_count,
                   int first_vertex) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    const void *indices = (const void *)(first_index * sizeof(uint32_t));
    if (instances->has_base_instance) {
        glDrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, index_count, GL_UNSIGNED_INT,
                                                      indices, batch.count, first_vertex,
                                                      (GLuint)batch.first);
    } else {
        point_at(instances, batch.first);
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, indices,
                                          batch.count, first_vertex);
    }
    return index_count / 3 * batch.count;
}
