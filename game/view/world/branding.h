// Draws an exhibitor's logo: as badges on each ball's core, and on posters.
#pragma once

#include "view/world/posters.h"

typedef struct Branding Branding;

// The level must have a logo, and outlive it. Returns NULL on failure.
Branding *branding_create(const Level *level, Error *error);
// Accepts NULL, as do the rest.
void branding_destroy(Branding *branding);

// These two last until the next draw. The posters are placed at the first call, and stay put.
void branding_add_ball(Branding *branding, Pose pose, float core_diameter_m);
void branding_add_posters(Branding *branding, const Sim *sim, vec3s eye, int ball);

// Over opaque things, with the depth test and culling on. Returns the number of triangles.
int branding_draw(Branding *branding, mat4s view_projection);
