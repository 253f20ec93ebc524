// The triangles of a kind that comes from a model file, ready to draw.
#pragma once

#include "level/model/model_file.h"

enum { FIGURINE_DETAIL_LEVELS = 5, FIGURINE_MOST_JOINTS = 128, FIGURINE_NO_CLIP = -1 };

// Of one material.
typedef struct {
    int texture; // in the level's, or TEXTURE_NONE
    bool two_sided, glows, cuts_out;
    int first_index, index_count;
} FigurineSection;

typedef struct {
    const FigurineSection *sections;
    int section_count;
} FigurineDetail;

// Every level of detail uses the same vertices.
typedef struct {
    const ModelVertex *vertices; // at rest, in the kind's frame
    int vertex_count;
    const uint32_t *indices;
    int index_count;
    FigurineDetail details[FIGURINE_DETAIL_LEVELS]; // numbered as in mesh.h

    // NULL where it has neither a skin nor a clip. Otherwise it has at most FIGURINE_MOST_JOINTS,
    // and there is one of each of the next two for each vertex. A rigid piece has one weight.
    const Rig *rig;
    const ModelVertex *bound; // as the joints take them
    const Skinning *skinning;
    // What it plays as it stands in a level: first the whole body's clip, then each set's.
    const int *clips;
} Figurine;
