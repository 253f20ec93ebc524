// Starts the rounds that are chosen in the menu.
#pragma once

#include "reloading.h"

void homing_begin(Session *session, Home *home);

// Call it once a frame. A level that cannot be loaded leaves the menu open, under a banner. Fails
// where nothing can be drawn any more.
bool homing_follow(Session *session, Screens *screens, LevelWatch **watch, Error *error);
// Call it once a frame. It draws one of the collection's pictures for a phone that has asked.
void homing_serve_pictures(const Home *home, Screens *screens, Host *host);
