// Which bot plays each place of a round, and how hard.
#pragma once

#include "round/round.h"

bool bots_read_options(Round *round, Error *error);

// Before a round starts: loads the evolved player, where that round may have it.
bool bots_load_network(Round *round, const RoundConfig *config, Error *error);

Bot *bots_create(const Round *round, int ball);

// The input of the ball's bot, held back where that is a rival. Once before each tick.
Input bots_input(const Round *round, int ball);
