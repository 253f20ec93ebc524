// What a picture can show: things in its view, large enough on the screen, and not beyond the walls
// of an interior.
#pragma once

#include "level/level.h"

enum { SIGHT_PLANES = 5 }; // there is no far one

typedef struct {
    vec3s eye;
    mat4s view_projection; // this and the planes are about the eye
    vec4s planes[SIGHT_PLANES];
    float px_at_one_metre;
    float haze_m;  // things this far off have half faded; 0 for none
    bool is_exact; // it leaves out nothing that is in the view

    bool has_walls, is_indoors, has_opening;
    Bounds walls;
    vec4s opening_planes[SIGHT_PLANES]; // round all the openings that are in view
    Bounds inner_walls;                 // the same, but empty where the interior is turned askew
} Sight;

Sight sight_of(vec3s eye, mat4s view_projection, float px_at_one_metre, float haze_m,
               bool is_exact);

// From then on, what is on the other side of its walls from the eye shows only through an opening.
void sight_set_interior(Sight *sight, const Interior *interior);
bool sight_is_in(const Interior *interior, vec3s point);

// Of a sphere, wherever it is.
float sight_size_px(const Sight *sight, vec3s centre, float radius_m);

// From 0 near by to 1 at the horizon.
float sight_haze(const Sight *sight, vec3s point);

// The least radius that is drawn there. It grows in the haze, which keeps the distance calm.
float sight_least_px(const Sight *sight, vec3s point);

// Whether any sphere of that radius, with its centre in the box, could be seen.
bool sight_holds(const Sight *sight, Bounds centres, float radius_m);
