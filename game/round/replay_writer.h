// Writes a replay as the round is played, so that a crash loses at most its last second.
#pragma once

#include "round/replay_format.h"
#include "sim/sim.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    const char *path;
    Input inputs[SIM_MAX_BALLS];
    uint8_t checks[REPLAY_MOST_RUN];
    int run_length, last_tick;
} Recorder;

// Takes over `file`, which `path` names in messages. `level_source` is the name or path that finds
// the level again.
void recorder_begin(Recorder *recorder, FILE *file, const char *path, const Sim *sim,
                    const char *level_source);

// The same, in a new file.
bool recorder_open(Recorder *recorder, const char *path, const Sim *sim, const char *level_source,
                   Error *error);

// After each step, with what went into it.
void recorder_add_tick(Recorder *recorder, const Sim *sim, const TickInput *tick);

// Writes the result. Accepts a zeroed recorder.
bool recorder_close(Recorder *recorder, const Sim *sim, Error *error);

// The byte of the state that a replay keeps for each tick.
uint8_t recorder_check_of(const Sim *sim);
// As a replay holds a text.
void recorder_put_text(FILE *file, const char *text);
