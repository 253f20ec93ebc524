// One shape of a kind, with its place and its paint.
#pragma once

#include "level/json/fields.h"
#include "level/json/skeleton.h"
#include "level/shape.h"
#include "level/texture.h"

enum {
    PART_MAX_PER_KIND = 10000,
    PART_MAX_PER_LEVEL = 100000,
    PART_MAX_POINTS_PER_LEVEL = 1000000
};

typedef struct {
    Pose pose;
    Shape shape;
    vec3s scale; // negative along a mirrored axis
    Color color;
    int texture;
    bool tinted;  // takes each placement's colour
    bool glows;   // is not shaded
    bool is_lamp; // nor dimmed by the time of day
    bool solid;
    bool shines; // like glass or metal
    bool is_water;
    bool is_faceted; // its collider has the faces of its finest mesh

    bool is_live;     // its picture is the game itself
    uint8_t bones[2]; // it bends between them, or follows one where they are the same
} Part;

typedef LIST(Part) PartList;

typedef LIST(const char *) PathList;

// What reading parts needs from the level that is being read.
typedef struct {
    Arena *arena;
    const Palette *palette;
    TextureList *textures;
    double scale;                // the level's, for every length in it
    int part_count, point_count; // so far
    PathList *sources;
    struct ModelCache *models;
    const Skeleton *skeleton; // of the kind that is being read, or NULL
} PartReader;

// Appends the entry's part to `parts`, once for each copy that its pattern and mirrors make.
bool part_read(PartReader *reader, Node entry, PartList *parts);

double part_volume(const Part *part);

// From the shape's own frame to the kind's.
vec3s part_place(const Part *part, vec3s point);

// For a box or a cylinder, and a point in the kind's frame that may be `above_m` over or under it.
bool part_covers(const Part *part, vec3s point, float above_m);
