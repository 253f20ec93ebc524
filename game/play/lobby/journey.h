// How far along the shipped missions a player is. Stars open the way on, wherever they were earned.
#pragma once

#include "level/shipped.h"
#include "play/lobby/save_file.h"

int journey_stars(const SaveFile *save_file, int mission);

// Of `count` missions from `first`.
int journey_stars_in(const SaveFile *save_file, int first, int count);

// How many more it takes to open a mission; 0 once it is open.
int journey_stars_missing(const SaveFile *save_file, int mission);

// The first open one with no star, or else the first with the fewest.
int journey_next(const SaveFile *save_file);
