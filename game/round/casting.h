// Which bot plays each place of a round, and how hard.
#pragma once

#include "round/round.h"

bool casting_read_options(Round *round, Error *error);

// Before a round starts: loads the evolved player, where that round may have it.
bool casting_load_network(Round *round, const RoundConfig *config, Error *error);

Bot *casting_create_bot(const Round *round, int ball);

// The input of the ball's bot, held back where that is a rival. Once before each tick.
Input casting_input(const Round *round, int ball);
