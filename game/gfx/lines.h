// Coloured lines and triangles in the world, drawn over a finished scene: in full where they can
// be seen, and faintly where something hides them.
#pragma once

#include "core/error.h"
#include "physics/vector.h"

typedef struct Lines Lines;

// Needs a current OpenGL context. Returns NULL on failure.
Lines *lines_create(Error *error);
void lines_destroy(Lines *lines);

// The colour's alpha is the line's strength where it is hidden.
void lines_add(Lines *lines, vec3s from, vec3s to, Color color);
// Lines are drawn a little nearer than they are. This one keeps to its surface, under what lies
// there.
void lines_add_flush(Lines *lines, vec3s eye, vec3s from, vec3s to, Color color);
void lines_add_circle(Lines *lines, vec3s centre, vec3s normal, float radius_m, Color color);
void lines_add_sphere(Lines *lines, vec3s centre, float radius_m, Color color);

// An alpha of 255 covers fainter ones, and those cover 0; otherwise the later covers the earlier.
void lines_add_triangle(Lines *lines, vec3s a, vec3s b, vec3s c, Color color);

// A face that hides what is behind it, lit much as the scene's are.
void lines_add_solid(Lines *lines, vec3s a, vec3s b, vec3s c, Color color);

// Draws the lines and faces, and then empties the list.
void lines_draw(Lines *lines, mat4s view_projection, vec3s eye);
