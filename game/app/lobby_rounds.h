// Starts the rounds that are chosen in the menu.
#pragma once

#include "app/reloading.h"

void lobby_rounds_begin(Session *session, Lobby *lobby);

// Call it once a frame. A level that cannot be loaded leaves the menu open, under a banner. Fails
// where nothing can be drawn any more.
bool lobby_rounds_follow(Session *session, Screens *screens, LevelWatch **watch, Error *error);
// Call it once a frame. It draws one of the collection's pictures for a phone that has asked.
void lobby_serve_pictures(const Lobby *lobby, Screens *screens, Server *server);
