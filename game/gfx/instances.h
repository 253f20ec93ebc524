// One copy of a model, as the vertex shaders take it, and the drawing of a run of them.
#pragma once

#include "gfx/gpu.h"
#include "physics/vector.h"

enum { PALETTE_TEXTURE_UNIT = 1, SUN_TEXTURE_UNIT = 2 };

typedef struct {
    vec3s position; // from the eye, so that a level far from its origin is drawn as finely
    float scale;
    float rotation[4];
    Color tint;
    float first_joint; // of its palette, where it has a rig
    float haze;
    int batch;
} Instance;

// Copies of one model at one level of detail, side by side in the instance buffer.
typedef struct {
    int model, detail;
    int first, count;
} Batch;

// Starts zeroed.
typedef struct {
    GpuHandle buffer;
    bool has_base_instance; // saves pointing the attributes again for each batch
    mat4s view_projection;  // of places that are measured from the eye, like the sun's
    vec3s eye, sky;
    mat4s grade;                       // of every colour
    bool takes_sun_shadows, is_sunlit; // the programs do; this picture has them
    mat4s sun_view_projection;
    float sun_texel_m; // 0 while there are no shadows
} Instances;

void instances_init(Instances *instances);
void instances_destroy(Instances *instances);

// Gives the bound vertex array the instances' attributes.
void instances_attach(const Instances *instances);

// Takes up a program that is built on figure.glsl, and gives it the view.
void instances_use_program(const Instances *instances, GpuHandle program);

// Draws those of the bound vertex array's indices for each copy. Returns the triangles drawn.
int instances_draw(const Instances *instances, Batch batch, size_t first_index, int index_count,
                   int first_vertex);
