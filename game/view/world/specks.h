// Things a few pixels across, each as two triangles of its own size and colours, all in one call.
// They are most of a wide view, and a software rasteriser pays for every triangle however small.
#pragma once

#include "gfx/instances.h"
#include "level/mesh/mesh.h"

// How a model looks from afar.
typedef struct {
    vec3s areas; // seen along each of its axes
    Bounds bounds;
    vec3s paints[2]; // of its upper half and its lower, 0..255, without the tinted faces
    float tinted[2]; // their share
} Speck;

typedef struct {
    vec3s position;
    Color paint;
} SpeckCorner;

typedef struct {
    LIST(Speck) models;
    LIST(SpeckCorner) corners;
    GpuPass pass;
} Specks;

bool specks_init(Specks *specks, Error *error);
void specks_destroy(Specks *specks);

// Call it while the set still has its vertices.
void specks_measure(Specks *specks, const MeshSet *set);

// Fails for a model that has no mesh in the set.
bool specks_add(Specks *specks, int model, Pose pose, float scale, Color tint, float haze,
                vec3s eye);
// Forgets them too. Returns the number of triangles.
int specks_draw(Specks *specks, const Instances *view);
