// Puts levels into the running game: one that is chosen in the menu, and each save of the one that
// is on. A level that cannot be played leaves the last one on, under a banner.
#pragma once

#include "app/loop.h"

// Begins to follow the saves of the level that is on, unless that is a replay's.
void levels_watch(Game *game);
// Call it once a frame. Fails where nothing can be drawn any more.
bool levels_follow(Game *game, Error *error);
