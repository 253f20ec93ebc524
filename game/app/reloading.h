// Puts each save of the level into the running game. A stand has its own way, between turns.
#pragma once

#include "level/reload.h"
#include "view/screens.h"

// NULL for a replay, which belongs to the level as it was.
LevelWatch *reloading_start(const Round *round);

// Call it once a frame. Fails where nothing can be drawn any more.
bool reloading_follow(LevelWatch *watch, Session *session, Screens *screens, Error *error);
