// Looks for the growth at which the bot's median time is the one wanted. Each step follows from
// whole batches alone, so the answer is the same on any number of cores.
#pragma once

#include "runs.h"

typedef enum {
    SEARCH_FOUND,
    SEARCH_UNWINNABLE,    // the proof rejects every growth
    SEARCH_ALWAYS_FASTER, // even at the lowest growth that the proof accepts
    SEARCH_ALWAYS_SLOWER, // even at the highest
    SEARCH_UNEVEN,        // the times jump past the one wanted
} SearchEnd;

// Starts zeroed.
typedef struct {
    SearchEnd end;
    double growth; // the nearest, which the proof accepts on every seed; 0 where none is
    Runs runs;     // at that growth
} TuneSearch;

// Says what it tries on standard error.
bool search_growth(TuneSearch *search, BotBatch batch, double wanted_s, Error *error);
