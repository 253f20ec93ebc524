#include "gfx/lines.h"

#include "core/memory.h"
#include "gfx/gpu.h"

#include <epoxy/gl.h>

enum { CIRCLE_STEPS = 24 };

static const float WIDTH_PX = 2;
static const float FLUSH_PUSH = 1.0105f; // takes back nearly all of line.vert's lift

typedef struct {
    vec3s position;
    Color color;
} LineVertex;

static const Attribute VERTEX[] = {
    {0, 3, GPU_FLOAT, offsetof(LineVertex, position)},
    {1, 4, GPU_UNSIGNED_BYTE, offsetof(LineVertex, color)},
};

typedef LIST(LineVertex) LineVertices;

struct Lines {
    LineVertices vertices;
    // Of triangles, in the order of drawing. Only those that fade need drawing twice.
    LineVertices solid, hideable, fading, uppermost;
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
    gpu_attributes(lines->buffer, VERTEX, COUNT_OF(VERTEX), sizeof(LineVertex), 0, false);
    return lines;
}

void lines_destroy(Lines *lines) {
    if (!lines)
        return;
    glDeleteProgram(lines->program);
    glDeleteBuffers(1, &lines->buffer);
    glDeleteVertexArrays(1, &lines->vertex_array);
    LIST_FREE(lines->vertices);
    LIST_FREE(lines->solid);
    LIST_FREE(lines->hideable);
    LIST_FREE(lines->fading);
    LIST_FREE(lines->uppermost);
    free(lines);
}

void lines_add(Lines *lines, vec3s from, vec3s to, Color color) {
    LIST_PUSH(lines->vertices, (LineVertex){from, color});
    LIST_PUSH(lines->vertices, (LineVertex){to, color});
}

void lines_add_flush(Lines *lines, vec3s eye, vec3s from, vec3s to, Color color) {
    lines_add(lines, glms_vec3_lerp(eye, from, FLUSH_PUSH), glms_vec3_lerp(eye, to, FLUSH_PUSH),
              color);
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

void lines_add_triangle(Lines *lines, vec3s a, vec3s b, vec3s c, Color color) {
    LineVertices *list = color.a == 0    ? &lines->hideable
                         : color.a < 255 ? &lines->fading
                                         : &lines->uppermost;
    LIST_PUSH(*list, (LineVertex){a, color});
    LIST_PUSH(*list, (LineVertex){b, color});
    LIST_PUSH(*list, (LineVertex){c, color});
}

void lines_add_solid(Lines *lines, vec3s a, vec3s b, vec3s c, Color color) {
    vec3s facing = glms_vec3_crossn(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    float light = 0.9f + 0.1f * fabsf(glms_vec3_dot(facing, v3(-0.48f, 0.78f, 0.40f)));
    color = (Color){(uint8_t)(color.r * light), (uint8_t)(color.g * light),
                    (uint8_t)(color.b * light), 255};
    LIST_PUSH(lines->solid, (LineVertex){a, color});
    LIST_PUSH(lines->solid, (LineVertex){b, color});
    LIST_PUSH(lines->solid, (LineVertex){c, color});
}

static void draw_triangles(const Lines *lines, LineVertices *list) {
    if (list->count == 0)
        return;
    gpu_stream(lines->buffer, list->items, list->count, sizeof(LineVertex));
    glDrawArrays(GL_TRIANGLES, 0, list->count);
    list->count = 0;
}

static void draw_hidden_then_seen(const Lines *lines, LineVertices *list, GLenum mode) {
    if (list->count == 0)
        return;
    gpu_stream(lines->buffer, list->items, list->count, sizeof(LineVertex));
    glEnable(GL_BLEND);
    glDepthFunc(GL_GEQUAL);
    glDrawArrays(mode, 0, list->count);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LESS);
    glDrawArrays(mode, 0, list->count);
    list->count = 0;
}

void lines_draw(Lines *lines, mat4s view_projection, vec3s eye) {
    if (lines->vertices.count + lines->solid.count + lines->hideable.count + lines->fading.count +
            lines->uppermost.count ==
        0)
        return;
    GLuint program = lines->program;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                       view_projection.raw[0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, eye.raw);
    glBindVertexArray(lines->vertex_array);
    glLineWidth(WIDTH_PX); // a driver may refuse, as macOS does, which leaves them one pixel wide
    glEnable(GL_DEPTH_TEST);
    draw_triangles(lines, &lines->solid);
    glDepthMask(GL_FALSE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_triangles(lines, &lines->hideable);
    draw_hidden_then_seen(lines, &lines->fading, GL_TRIANGLES);
    draw_hidden_then_seen(lines, &lines->vertices, GL_LINES);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    draw_triangles(lines, &lines->uppermost);
}
