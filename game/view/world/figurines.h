// A level's figurines as the graphics card holds them, and their drawing. Each material gets a
// shader that does only what it needs, since a software rasteriser pays for every branch.
#pragma once

#include "gfx/instances.h"
#include "level/level.h"

// The bits of a shader's number.
enum {
    FIGURINE_TEXTURED = 1,
    FIGURINE_CUTS_OUT = 2,
    FIGURINE_TWO_SIDED = 4,
    FIGURINE_RIGGED = 8,
    FIGURINE_BLENDED = 16, // some vertex follows more than one joint
    FIGURINE_PIERCED = 32,
    FIGURINE_SUN_SHADOWS = 64,
    FIGURINE_SHADERS = 128,
};

typedef struct {
    const Figurine *figurine; // NULL for a kind of parts
    int first_vertex;
    size_t first_index;
    int shader; // the bits that all its sections share
    bool is_closed;
} StoredFigurine;

// Starts zeroed.
typedef struct {
    LIST(StoredFigurine) stored; // numbered like the level's kinds
    GpuHandle programs[FIGURINE_SHADERS];
    GpuHandle vertex_arrays[2]; // still, rigged
    GpuHandle vertex_buffer, skinning_buffer, index_buffer;
} Figurines;

// A hole through scenery, for the ball to be seen by.
typedef struct {
    vec3s centre; // of the ball
    float radius_m;
    bool draws_hole; // or all the rest
} Peephole;

typedef struct {
    const Instances *instances;
    const GpuHandle *textures;
    const Peephole *peephole; // NULL for none; only for the kinds of the level's scenery
    GpuHandle program;        // the one in use; start it at 0
} FigurinePass;

// Replaces any earlier level's, and keeps their shaders.
bool figurines_load(Figurines *figurines, const Level *level, const Instances *instances,
                    Error *error);
void figurines_destroy(Figurines *figurines);

// Expects back faces to be culled, and leaves them so. Returns the number of triangles drawn.
int figurines_draw(const Figurines *figurines, FigurinePass *pass, Batch batch);

// Builds the shader of that number. Returns 0 on failure.
GpuHandle figurines_program(int shader, Error *error);
