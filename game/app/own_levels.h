// What the game has korokoro-level do for its menu of one's own levels: draw their pictures,
// install a zip that is dropped on the window, and edit.
#pragma once

#include "app/loop.h"

// Call it every frame.
void own_levels_tend(Game *game);
void own_levels_install(Game *game, const char *zip);
void own_levels_stop(Game *game);

// Runs the editor to its end. The game must have let go of its window and its ports, since the
// editor's trial rounds take the same ones, so that phones follow. Returns false where the game was
// told to quit meanwhile.
bool own_levels_edit(const Arguments *arguments, const char *level, Error *failure);
