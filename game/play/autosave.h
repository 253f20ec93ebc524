// Keeps a long solo round in the data folder as it is played, and takes it up again when its level
// next begins.
#pragma once

#include "round/round.h"

enum { AUTOSAVE_FROM_S = 120, AUTOSAVE_EVERY_S = 20, AUTOSAVE_LEAST_LIMIT_S = 600 };

typedef struct {
    Path path;      // empty where the round is not kept
    int saved_tick; // 0 while there is no file
} Autosave;

// Before a round's first tick. With NULL for the folder, it is not kept.
void autosave_begin(Autosave *autosave, Round *round, const char *data_folder);

// Whether leaving the round would lose nothing, once it has been saved.
bool autosave_keeps(const Autosave *autosave, const Sim *sim);

// After each frame's ticks.
void autosave_follow(Autosave *autosave, const Sim *sim);
void autosave_save(Autosave *autosave, const Sim *sim);

// The round is over, or is started over.
void autosave_discard(Autosave *autosave);
