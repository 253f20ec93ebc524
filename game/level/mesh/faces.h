// A kind's parts as flat convex faces, with as much detail as a given pixel size can show.
#pragma once

#include "level/kind.h"

enum { FACE_OWN_CORNER = -1 };

typedef struct {
    vec3s position;
    vec2s uv;
    int shared; // corners of one part that are the same point have the same number
} Corner;

typedef struct {
    vec3s normal;
    const Part *part;
    int first,
        count; // its corners, anticlockwise from outside; a count of 0 is a face that has gone
} Face;

// The space inside one convex part, where no face can be seen.
typedef struct {
    Bounds bounds;
    const Part *part;
    int first, count; // its planes
} Cover;

typedef struct {
    LIST(Corner) corners;
    LIST(Face) faces;
    LIST(Cover) covers;
    LIST(vec4s) planes; // negative inside
    int shared_count;
    int convexity_tests; // so far, cleared or not; covers are given up before they take long
} FaceSet;

// Adds the faces and covers of a kind that is at `pose`. `finest` keeps every part and more sides.
void faces_add_kind(FaceSet *set, const Kind *kind, Pose pose, float pixel_m, bool finest);

// Empties the set, and keeps its memory.
void faces_clear(FaceSet *set);
void faces_destroy(FaceSet *set);

// The area of a polygon, times its normal.
vec3s faces_area(const Corner *corners, int count);
