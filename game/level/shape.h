// The shapes that parts have. Spheres, cylinders and cones are lathes that remember what they are,
// so that their colliders and volumes stay exact.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "physics/vector.h"

#define SHAPE_KEYS "box sphere cylinder cone lathe tube extrude bevel sides"

enum { SHAPE_ROUNDEST_SIDES = 18 }; // the most that a truly round shape is drawn with

typedef enum {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CYLINDER,
    SHAPE_LATHE,
    SHAPE_TUBE,
    SHAPE_EXTRUSION
} ShapeType;

typedef struct {
    ShapeType type;
    vec3s size;           // box, sphere, cylinder; an extrusion's depth is its z
    float bevel_m;        // box
    int sides;            // of a round shape; 0 where it is truly round
    const vec2s *outline; // anticlockwise: a lathe's (radius, y), an extrusion's (x, y)
    const vec4s *path;    // tube: x, y, z and radius
    int point_count;
    // The outline's convex pieces, as in OutlinePieces; found once, for all of a part's copies.
    const int *piece_starts, *piece_corners;
    int piece_count;
} Shape;

// Whether the object has a key that names a shape.
bool shape_is_named(Node part);
bool shape_read(Node part, Arena *arena, Shape *shape);
// Of a tidy outline that does not meet itself.
Shape shape_extruded(const vec2s *outline, int count, float depth, Arena *arena);
double shape_volume(const Shape *shape);

// About how many points its finest mesh has, which is also the measure of its collider's cost.
int shape_mesh_points(const Shape *shape);
