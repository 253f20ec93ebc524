// The graphics card, with no word of OpenGL: programs, buffers, textures, state and draw calls. All
// need a current context. A handle of 0 is none, and may be deleted.
#pragma once

#include "core/error.h"
#include "core/sampling.h"
#include "gfx/view.h"

#include <stddef.h>
#include <stdint.h>

typedef unsigned GpuHandle;

// Builds assets/shaders/NAME.vert and .frag, with TEXTURED defined or not. Returns 0 on failure.
GpuHandle gpu_program(const char *name, bool textured, Error *error);
// The same with any `defines`. Unless `library` is NULL, LIBRARY.glsl precedes both, and VERTEX
// tells them apart.
GpuHandle gpu_program_with(const char *name, const char *defines, const char *library,
                           Error *error);
void gpu_use_program(GpuHandle program);
void gpu_delete_program(GpuHandle program);
// Uniforms of the program that is in use. `count` is 1 to 4, or 16 for a matrix.
void gpu_set_floats(GpuHandle program, const char *name, const float *values, int count);
void gpu_set_int(GpuHandle program, const char *name, int value);

// `items` may be NULL, for a buffer that is filled later.
GpuHandle gpu_buffer(const void *items, size_t count, size_t size);
void gpu_fill(GpuHandle buffer, size_t first, const void *items, int count, size_t size);
// Replaces its contents with this frame's.
void gpu_stream(GpuHandle buffer, const void *items, int count, size_t size);
void gpu_delete_buffer(GpuHandle buffer);

// Bytes are read as fractions, and shorts as whole numbers.
typedef enum { GPU_FLOAT, GPU_BYTE, GPU_UNSIGNED_BYTE, GPU_UNSIGNED_SHORT } GpuType;

typedef struct {
    unsigned location;
    int size;
    GpuType type;
    size_t offset;
} Attribute;

// Makes one and binds it. `indices` is a buffer of uint32_t, or 0.
GpuHandle gpu_vertex_array(GpuHandle indices);
void gpu_bind_vertex_array(GpuHandle vertex_array);
void gpu_delete_vertex_array(GpuHandle vertex_array);
// Points the bound vertex array's attributes at a buffer, starting from its item `first`.
void gpu_attributes(GpuHandle buffer, const Attribute *attributes, int count, size_t stride,
                    int first, bool per_instance);

// One program with one buffer of its own, which is all that a simple pass needs.
typedef struct {
    GpuHandle program, vertex_array, buffer;
} GpuPass;

bool gpu_pass_init(GpuPass *pass, const char *name, const Attribute *attributes, int count,
                   size_t stride, bool per_instance, Error *error);
void gpu_pass_begin(const GpuPass *pass);
void gpu_pass_destroy(GpuPass *pass);

// From RGBA rows, which it overwrites as it makes the mipmaps.
GpuHandle gpu_texture(uint8_t *pixels, int width, int height, bool is_premultiplied,
                      Sampling sampling);
// One with no mipmaps, which is filled a square at a time.
GpuHandle gpu_atlas(int side);
void gpu_fill_square(GpuHandle atlas, int x, int y, int side, const Color *pixels);
// One that is `border` outside its edges.
GpuHandle gpu_bordered_texture(const uint8_t *pixels, int width, int height, Color border);
void gpu_bind_texture(int unit, GpuHandle texture);
void gpu_delete_texture(GpuHandle texture);
// Lets shaders read a buffer of vec4s through a texture, which it makes at the first call.
void gpu_bind_table(int unit, GpuHandle *texture, GpuHandle buffer);
int gpu_most_table_rows(void);

typedef enum { BLEND_OFF, BLEND_BY_ALPHA, BLEND_MULTIPLY } Blend;

void gpu_blend(Blend blend);
// Blends all that is drawn at one opacity.
void gpu_blend_evenly(float opacity);
void gpu_test_depth(bool tests);
void gpu_write_depth(bool writes);
void gpu_cull_backs(bool culls);
// What is drawn takes the nearest `depth_share` of the depth buffer's range.
void gpu_set_viewport(Viewport viewport, double depth_share);
void gpu_clear(Viewport viewport, vec3s color);

void gpu_draw_triangles(int first_vertex, int vertex_count);
// Strips of four vertices, which the program places.
void gpu_draw_quads(int count);
// Waits for all that has been drawn. Depths run up to UINT32_MAX, and the bottom row comes first.
void gpu_read_depths(Viewport part, uint32_t *depths);
// Has the card start on what it has been given.
void gpu_flush(void);
