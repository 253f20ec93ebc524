// The few OpenGL chores that every part of the renderer has.
#pragma once

#include "core/error.h"

#include <epoxy/gl.h>
#include <stddef.h>

// Builds assets/shaders/NAME.vert and .frag, with TEXTURED defined or not. Returns 0 on failure.
GLuint gpu_program(const char *name, bool textured, Error *error);

// The same with any `defines`. Unless `library` is NULL, LIBRARY.glsl precedes both, and VERTEX
// tells them apart.
GLuint gpu_program_with(const char *name, const char *defines, const char *library, Error *error);

typedef struct {
    GLuint location;
    GLint size;
    GLenum type; // bytes are read as fractions
    size_t offset;
} Attribute;

// Points the attributes at the bound array buffer, starting from its item `first`.
void gpu_attributes(const Attribute *attributes, int count, size_t stride, int first,
                    bool per_instance);

// Binds `buffer` as the array buffer and replaces its contents with this frame's.
void gpu_stream(GLuint buffer, const void *items, int count, size_t size);

// OpenGL takes an offset into a buffer in the guise of a pointer.
const void *gpu_offset(size_t bytes);
