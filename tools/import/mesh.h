// One mesh of the reply, as a format's reader fills it in.
#pragma once

#include "paint.h"

// Starts zeroed. Its arrays are from memory_zeroed.
typedef struct {
    ModelVertex *vertices; // a normal may have any length, and is zero where the file gives none
    Skinning *skinning;    // NULL for none
    int vertex_count;
    uint32_t *indices;
    int index_count;
    LIST(Joint) joints;
    int own_bone; // which a vertex follows where no joint pulls it
} MeshPiece;

// Keeps the heaviest, in order.
void mesh_add_weight(Skinning *skinning, int joint, float weight);
// Checks, mends and frees it. Returns its number in the reply.
int mesh_send(MeshPiece *piece, const char *name, MeshPaint paint);
