// What shows the elements, over a finished scene: flames, soap bubbles, and ice on frozen water.
#pragma once

#include "gfx/lines.h"
#include "view/world/shot.h"

typedef struct Auras Auras;

// Needs a current OpenGL context. Returns NULL on failure.
Auras *auras_create(Error *error);
void auras_destroy(Auras *auras);

void auras_add_ice(Lines *lines, const Sim *sim, float blend);
void auras_draw(const Auras *auras, const Sim *sim, const Shot *shot, mat4s view_projection);

// How much of a barrier has gone, or has frozen: 0..1.
float auras_yielded(const Sim *sim, const Landmark *landmark, float blend);
