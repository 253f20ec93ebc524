// Flat-shaded triangles for drawing a kind, at several levels of detail.
#pragma once

#include "level/level.h"

enum { MESH_DETAIL_LEVELS = 5 }; // 0 is the finest

// In a vertex colour's alpha.
enum { MESH_TINTED = 1, MESH_GLOWS = 2, MESH_SHINES = 4, MESH_IS_LAMP = 8 };

// A triangle takes its normal and colour from its first vertex alone, so faces can share the rest.
typedef struct {
    vec3s position;
    int8_t normal[3];
    bool leads;
    Color color;
    vec2s uv;
    uint8_t bones[2], bend; // `bend` is the share of 255 that follows the second
} MeshVertex;

typedef struct {
    int texture;
    int first_index, index_count;
} MeshSection;

// The sections that one mesh takes up: one for its plain parts and one for each texture.
typedef struct {
    int first_section, section_count;
    int triangles; // in those, or in the kind's figurine
    int first_vertex, vertex_count;
} Mesh;

typedef struct {
    const Kind *kind;
    Mesh meshes[MESH_DETAIL_LEVELS];
    bool is_labelled; // a part of it has a picture
    bool is_live;     // a part of it is
} Model;

// Starts zeroed.
typedef struct {
    LIST(MeshVertex) vertices;
    LIST(uint32_t) indices;
    LIST(MeshSection) sections;
    LIST(Model) models;
} MeshSet;

// Adds a model for each of the level's kinds, in their order.
void mesh_add_level(MeshSet *set, const Level *level);

// The coarsest level that looks right where the kind's radius covers so many pixels.
int mesh_detail_for(float radius_px);

void mesh_set_destroy(MeshSet *set);
