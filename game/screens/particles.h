// Sparkles, dust, chips and fireworks.
#pragma once

#include "play/bursts.h"
#include "render/scene.h"
#include "render/shot.h"

// Adds to a scene that has been begun with the shot's view.
void particles_add(Scene *scene, const Sim *sim, const Bursts *bursts, const Shot *shot);
