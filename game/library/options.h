// The options that korokoro_sim_open takes, as rows for korokoro-sim's own table too.
#pragma once

#include "round/config.h"

// clang-format off
#define LIBRARY_OPTIONS(opts)                                                                      \
    ROUND_FILE("input", "what the player does (nothing)", (opts).callers_input),                   \
    ROUND_FILE("save", "save the round where it stops, for --resume", (opts).callers_output),      \
    ROUND_OPTIONS(opts)
// clang-format on

bool library_options_agree(const RoundOptions *options, Error *error);
