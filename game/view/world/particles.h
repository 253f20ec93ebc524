// Sparkles, dust, chips and fireworks.
#pragma once

#include "play/bursts.h"
#include "view/world/scene.h"
#include "view/world/shot.h"

// Adds to a scene that has been begun with the shot's view.
void particles_add(Scene *scene, const Sim *sim, const Bursts *bursts, const Shot *shot);
