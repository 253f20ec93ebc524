#include "render/lines.h"

#include "base/memory.h"
#include "render/gpu.h"

enum { CIRCLE_STEPS = 24 };

static const float WIDTH_PX = 2;

typedef struct {
    vec3s position;
    Color color;
} Vertex;

static const Attribute VERTEX[] = {
    {0, 3, GL_FLOAT, offsetof(Vertex, position)},
    {1, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)},
};

struct Lines {
    LIST(Vertex) vertices;
    GLuint program, vertex_array, buffer;
};

Lines *lines_create(Error *error) {
    GLuint program = gpu_program("line", false, error);
    if (!program)
        return NULL;
    Lines *lines = memory_zeroed(1, sizeof *lines);
    lines->program = program;
    glGenVertexArrays(1, &lines->vertex_array);
    glGenBuffers(1, &lines->buffer);
    glBindVertexArray(lines->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, lines->buffer);
    gpu_attributes(VERTEX, COUNT_OF(VERTEX), sizeof(Vertex), 0, false);
    return lines;
}

void lines_destroy(Lines *lines) {
    if (!lines)
        return;
    glDeleteProgram(lines->program);
    glDeleteBuffers(1, &lines->buffer);
    glDeleteVertexArrays(1, &lines->vertex_array);
    LIST_FREE(lines->vertices);
    free(lines);
}

void lines_add(Lines *lines, vec3s from, vec3s to, Color color) {
    LIST_PUSH(lines->vertices, (Vertex){from, color});
    LIST_PUSH(lines->vertices, (Vertex){to, color});
}

void lines_add_circle(Lines *lines, vec3s centre, vec3s normal, float radius_m, Color color) {
    vec3s aside = glms_vec3_cross(normal, fabsf(normal.y) < 0.9f ? V3_UP : v3(1, 0, 0));
    vec3s u = glms_vec3_scale_as(aside, radius_m), v = glms_vec3_cross(normal, u);
    vec3s from = glms_vec3_add(centre, u);
    for (int step = 1; step <= CIRCLE_STEPS; step++) {
        float angle = 2 * GLM_PIf * step / CIRCLE_STEPS;
        vec3s to = v3_along(v3_along(centre, u, cosf(angle)), v, sinf(angle));
        lines_add(lines, from, to, color);
        from = to;
    }
}

void lines_add_sphere(Lines *lines, vec3s centre, float radius_m, Color color) {
    for (int axis = 0; axis < 3; axis++)
        lines_add_circle(lines, centre, v3(axis == 0, axis == 1, axis == 2), radius_m, color);
}

void lines_draw(Lines *lines, mat4s view_projection, vec3s eye) {
    GLuint program = lines->program;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                       view_projection.raw[0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, eye.raw);
    glBindVertexArray(lines->vertex_array);
    gpu_stream(lines->buffer, lines->vertices.items, lines->vertices.count, sizeof(Vertex));
    glLineWidth(WIDTH_PX); // a driver may refuse, which leaves them one pixel wide
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_BLEND);
    glDepthFunc(GL_GEQUAL);
    glDrawArrays(GL_LINES, 0, lines->vertices.count);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LESS);
    glDrawArrays(GL_LINES, 0, lines->vertices.count);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    lines->vertices.count = 0;
}
