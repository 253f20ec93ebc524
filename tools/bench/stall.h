// What a client that has stopped dead costs the game.
#pragma once

#include "core/error.h"
#include "results.h"

// `folder` is for the games' files.
bool stall_measure(const char *folder, Results *results, Error *error);
