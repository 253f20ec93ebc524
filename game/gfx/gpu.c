#include "gfx/gpu.h"

#include "core/file.h"
#include "platform/paths.h"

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

const void *gpu_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

void gpu_attributes(const Attribute *attributes, int count, size_t stride, int first,
                    bool per_instance) {
    for (const Attribute *a = attributes; a < attributes + count; a++) {
        glEnableVertexAttribArray(a->location);
        glVertexAttribPointer(a->location, a->size, a->type, a->type != GL_FLOAT, (GLsizei)stride,
                              gpu_offset(a->offset + stride * (size_t)first));
        glVertexAttribDivisor(a->location, per_instance);
    }
}

void gpu_stream(GLuint buffer, const void *items, int count, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(size * (size_t)count), items, GL_STREAM_DRAW);
}
