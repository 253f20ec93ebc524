// Which clips the living things play. All follow from the round's state, so a replay looks the
// same.
#pragma once

#include "sim/sim.h"
#include "view/world/scene.h"
#include "view/world/shot.h"

// Adds a prop, loose or stuck: a creature idles, walks, runs or wriggles, and anything else plays
// its own clips.
void clips_add_prop(Scene *scene, const Sim *sim, int prop, const Figure *figure, double now_s);

// Its legs keep pace with the ball, while its torso pushes, cheers or flinches.
Animator acting_pusher(const Rig *rig, const Sim *sim, const Ball *ball, float blend);

// `centre` and `radius_m` are the ball's, as it is drawn. It wears a present as soon as it finds
// one.
void acting_add_pusher(Scene *scene, const Sim *sim, const Ball *ball, vec3s centre, float radius_m,
                       const Shot *shot);
