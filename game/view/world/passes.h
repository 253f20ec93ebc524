// The pictures that are drawn before the window's own, for it to use. Starts zeroed.
#pragma once

#include "gfx/offscreen.h"
#include "view/world/world.h"

typedef struct {
    Offscreen sun, television;
    int televised_tick;
} RenderPasses;

// The shadows round the shot's ball. The scene must allow them.
void passes_draw_sun(RenderPasses *passes, World *world, Scene *scene, const Sim *sim,
                     const Shot *shot);

// The ball from the front, for parts that are "live": a few times a second at most.
void passes_draw_television(RenderPasses *passes, World *world, Scene *scene, const Sim *sim,
                            const Shot *shot);

void passes_destroy(RenderPasses *passes);
