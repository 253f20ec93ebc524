#include "view/world/instance.h"

#include "core/memory.h"

static const Attribute INSTANCE[] = {
    {3, 4, GL_FLOAT, offsetof(Instance, position)},
    {4, 4, GL_FLOAT, offsetof(Instance, rotation)},
    {5, 4, GL_UNSIGNED_BYTE, offsetof(Instance, tint)},
    {7, 2, GL_FLOAT, offsetof(Instance, first_joint)},
};

void instances_init(Instances *instances) {
    glGenBuffers(1, &instances->buffer);
    instances->has_base_instance = epoxy_has_gl_extension("GL_ARB_base_instance");
}

void instances_destroy(Instances *instances) {
    glDeleteBuffers(1, &instances->buffer);
}

static void point_at(const Instances *instances, int first) {
    glBindBuffer(GL_ARRAY_BUFFER, instances->buffer);
    gpu_attributes(INSTANCE, COUNT_OF(INSTANCE), sizeof(Instance), first, true);
}

void instances_attach(const Instances *instances) {
    point_at(instances, 0);
}

void instances_use_program(const Instances *instances, GLuint program) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                       instances->view_projection.raw[0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, instances->eye.raw);
    glUniform3fv(glGetUniformLocation(program, "sky"), 1, instances->sky.raw);
    glUniformMatrix4fv(glGetUniformLocation(program, "grade"), 1, GL_FALSE,
                       instances->grade.raw[0]);
    glUniform1i(glGetUniformLocation(program, "palettes"), PALETTE_TEXTURE_UNIT);
    if (!instances->takes_sun_shadows)
        return;
    glUniformMatrix4fv(glGetUniformLocation(program, "sun_view_projection"), 1, GL_FALSE,
                       instances->sun_view_projection.raw[0]);
    glUniform1f(glGetUniformLocation(program, "sun_texel"),
                instances->is_sunlit ? instances->sun_texel_m : 0);
    glUniform1i(glGetUniformLocation(program, "sun_depths"), SUN_TEXTURE_UNIT);
}

int instances_draw(const Instances *instances, Batch batch, size_t first_index, int index_count,
                   int first_vertex) {
    const void *indices = gpu_offset(first_index * sizeof(uint32_t));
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
