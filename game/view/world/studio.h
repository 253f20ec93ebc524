// A ball's photograph. It is taken off screen before a backdrop, and not where the ball lies, so no
// table or corner can spoil it.
#pragma once

#include "gfx/canvas.h"
#include "sim/sim.h"
#include "view/world/scene.h"

enum { STUDIO_SIDE = 800 };

// Fills `pixels` with a square of RGBA, bottom row first. Fails where the graphics card has no
// room.
bool studio_photograph(Scene *scene, Canvas *canvas, const Sim *sim, const Ball *ball,
                       uint8_t *pixels);
