#include "gfx/gpu.h"

#include "core/file.h"
#include "platform/paths.h"

#include <assert.h>
#include <epoxy/gl.h>
#include <stdlib.h>

static Path shader_path(const char *name, const char *extension) {
    return paths_format("%s/%s.%s", paths_shared("assets/shaders").text, name, extension);
}

static bool attach_shader(GLuint program, GLenum type, const char *name, const char *defines,
                          const char *library, Error *error) {
    Path path = shader_path(name, type == GL_VERTEX_SHADER ? "vert" : "frag");
    FileData source = {0}, shared = {0};
    if (library && !file_read(shader_path(library, "glsl").text, 1, &shared, error))
        return false;
    if (!file_read(path.text, 1, &source, error)) {
        free(shared.bytes);
        return false;
    }
    const char *pieces[] = {"#version 330 core\n",
                            type == GL_VERTEX_SHADER ? "#define VERTEX\n" : "",
                            defines,
                            library ? shared.bytes : "",
                            "#line 1\n",
                            source.bytes};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 6, pieces, NULL);
    glCompileShader(shader);
    free(source.bytes);
    free(shared.bytes);

    GLint compiled = 0;
    char reason[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof reason, NULL, reason);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ||
           error_set(error, "%s: the graphics driver refuses it: %s", path.text, reason);
}

GLuint gpu_program(const char *name, bool textured, Error *error) {
    return gpu_program_with(name, textured ? "#define TEXTURED\n" : "", NULL, error);
}

GLuint gpu_program_with(const char *name, const char *defines, const char *library, Error *error) {
    GLuint program = glCreateProgram();
    GLint linked = 0;
    if (attach_shader(program, GL_VERTEX_SHADER, name, defines, library, error) &&
        attach_shader(program, GL_FRAGMENT_SHADER, name, defines, library, error)) {
        char reason[512] = "";
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, sizeof reason, NULL, reason);
        if (!linked)
            error_set(error, "shader %s: the graphics driver cannot link it: %s", name, reason);
    }
    if (!linked)
        glDeleteProgram(program);
    return linked ? program : 0;
}

void gpu_use_program(GpuHandle program) {
    glUseProgram(program);
}

void gpu_delete_program(GpuHandle program) {
    glDeleteProgram(program);
}

void gpu_set_floats(GpuHandle program, const char *name, const float *values, int count) {
    const PFNGLUNIFORM1FVPROC by_count[] = {NULL, glUniform1fv, glUniform2fv, glUniform3fv,
                                            glUniform4fv};
    assert(count == 16 || (count >= 1 && count <= 4));
    GLint location = glGetUniformLocation(program, name);
    if (count == 16)
        glUniformMatrix4fv(location, 1, GL_FALSE, values);
    else
        by_count[count](location, 1, values);
}

void gpu_set_int(GpuHandle program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

GpuHandle gpu_buffer(const void *items, size_t count, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * size), items, GL_STATIC_DRAW);
    return buffer;
}

void gpu_fill(GpuHandle buffer, size_t first, const void *items, int count, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * size), (GLsizeiptr)((size_t)count * size),
                    items);
}

void gpu_stream(GpuHandle buffer, const void *items, int count, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(size * (size_t)count), items, GL_STREAM_DRAW);
}

void gpu_delete_buffer(GpuHandle buffer) {
    glDeleteBuffers(1, &buffer);
}

GpuHandle gpu_vertex_array(GpuHandle indices) {
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    return vertex_array;
}

void gpu_bind_vertex_array(GpuHandle vertex_array) {
    glBindVertexArray(vertex_array);
}

void gpu_delete_vertex_array(GpuHandle vertex_array) {
    glDeleteVertexArrays(1, &vertex_array);
}

void gpu_attributes(GpuHandle buffer, const Attribute *attributes, int count, size_t stride,
                    int first, bool per_instance) {
    static const GLenum TYPES[] = {[GPU_FLOAT] = GL_FLOAT,
                                   [GPU_BYTE] = GL_BYTE,
                                   [GPU_UNSIGNED_BYTE] = GL_UNSIGNED_BYTE,
                                   [GPU_UNSIGNED_SHORT] = GL_UNSIGNED_SHORT};
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (const Attribute *a = attributes; a < attributes + count; a++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const void *offset = (const void *)(a->offset + stride * (size_t)first);
        glEnableVertexAttribArray(a->location);
        if (a->type == GPU_UNSIGNED_SHORT)
            glVertexAttribIPointer(a->location, a->size, TYPES[a->type], (GLsizei)stride, offset);
        else
            glVertexAttribPointer(a->location, a->size, TYPES[a->type], a->type != GPU_FLOAT,
                                  (GLsizei)stride, offset);
        glVertexAttribDivisor(a->location, per_instance);
    }
}

bool gpu_pass_init(GpuPass *pass, const char *name, const Attribute *attributes, int count,
                   size_t stride, bool per_instance, Error *error) {
    *pass = (GpuPass){gpu_program(name, false, error), gpu_vertex_array(0), gpu_buffer(NULL, 0, 0)};
    gpu_attributes(pass->buffer, attributes, count, stride, 0, per_instance);
    return pass->program != 0;
}

void gpu_pass_begin(const GpuPass *pass) {
    glUseProgram(pass->program);
    glBindVertexArray(pass->vertex_array);
}

void gpu_pass_destroy(GpuPass *pass) {
    gpu_delete_program(pass->program);
    gpu_delete_buffer(pass->buffer);
    gpu_delete_vertex_array(pass->vertex_array);
}

static void enable(GLenum capability, bool is_on) {
    (is_on ? glEnable : glDisable)(capability);
}

void gpu_blend(Blend blend) {
    enable(GL_BLEND, blend != BLEND_OFF);
    if (blend == BLEND_BY_ALPHA)
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (blend == BLEND_MULTIPLY)
        glBlendFunc(GL_ZERO, GL_SRC_COLOR);
}

void gpu_blend_evenly(float opacity) {
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, opacity);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
}

void gpu_test_depth(bool tests) {
    enable(GL_DEPTH_TEST, tests);
}

void gpu_write_depth(bool writes) {
    glDepthMask(writes);
}

void gpu_cull_backs(bool culls) {
    enable(GL_CULL_FACE, culls);
}

void gpu_set_viewport(Viewport viewport, double depth_share) {
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glDepthRange(0, depth_share);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION); // a mesh's flat colours are on first vertices
}

void gpu_clear(Viewport viewport, vec3s color) {
    glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void gpu_draw_triangles(int first_vertex, int vertex_count) {
    glDrawArrays(GL_TRIANGLES, first_vertex, vertex_count);
}

void gpu_draw_quads(int count) {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

void gpu_read_depths(Viewport part, uint32_t *depths) {
    glReadPixels(part.x, part.y, part.width, part.height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 depths);
}

void gpu_flush(void) {
    glFlush();
}
