// Starts the rounds that are chosen in the menu.
#pragma once

#include "reloading.h"

void homing_begin(Session *session, Home *home);

// Call it once a frame. A level that cannot be loaded leaves the menu open, under a banner. Fails
// where nothing can be drawn any more.
bool homing_follow(Session *session, Screens *screens, LevelWatch **watch, Error *error);
