// A kind posed for a picture: its clips, the room that it then takes, and a view that it fills.
#pragma once

#include "core/options.h"
#include "gfx/view.h"
#include "level/animation/animator.h"
#include "level/kind.h"

// For scene_set_detail: a kind that is being looked at is never simplified.
#define POSING_FULL_DETAIL 1000.0f

// Its own clips or, where any are named, those: each is CLIP or SET=CLIP. All start at time 0.
bool posing_choose_clips(const Kind *kind, const OptionList *names, Animator *animator,
                         Error *error);

// In the kind's frame.
Bounds posing_bounds(const Kind *kind, const Animator *animator, double now_s);

// How far back from the box's centre a view with this rotation just holds all of it.
float posing_distance_m(Bounds box, versors rotation, float vertical_fov_rad, float aspect);

// How far to look down at it: flat things show their tops.
float posing_pitch_rad(Bounds box);
