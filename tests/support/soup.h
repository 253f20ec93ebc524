// Loose triangles, gathered into one mesh of a model file.
#pragma once

#include "glb.h"
#include "physics/vector.h"

// Starts zeroed.
typedef LIST(vec3s) Soup;

// From `corner` along both sides, cut into `cuts` each way. Its front is toward u x v.
void soup_quad(Soup *soup, vec3s corner, vec3s u, vec3s v, int cuts);
void soup_box(Soup *soup, vec3s min, vec3s max);

// Part of a sphere, from its lowest point up to `degrees` (180 for all of it), facing outward.
void soup_sphere(Soup *soup, vec3s centre, float radius, float degrees, int rings);

// Writes it in the scratch folder, and empties it.
Path soup_write(Soup *soup, const char *name);
