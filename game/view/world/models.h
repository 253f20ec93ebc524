// A level's kinds and the ball's core as the graphics card holds them: one buffer of meshes at
// every level of detail, and the pictures.
#pragma once

#include "gfx/gpu.h"
#include "level/level.h"
#include "level/mesh/mesh.h"

typedef struct {
    MeshSet set; // its models are numbered like the level's kinds, with the ball's core last
    LIST(GpuHandle) textures;
    Level *ball;
    GpuHandle vertex_array, vertex_buffer, index_buffer;
} Models;

// This needs no OpenGL, so any thread can do it.
bool models_build(Models *models, const Level *level, Error *error);
void models_upload(Models *models, const Level *level);
// Accepts models that were never uploaded, on any thread.
void models_destroy(Models *models);
