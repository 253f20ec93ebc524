// Keeps an unattended game running. The process that the user started becomes a launcher: it runs
// the same command as its child, restarts one that crashes or hangs, and copies what that prints
// into logs that rotate.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "core/options.h"

typedef struct {
    int restarts;     // so far
    double running_s; // since the first start
} Launch;

enum { LASTING_STATE_SIZE = 1 << 20 };

// Memory that outlives each of the game's processes. It starts zeroed.
typedef struct {
    char config_text[OPTIONS_CONFIG_SIZE];
    // The game may die while it writes one text, so the other is whole.
    char states[2][LASTING_STATE_SIZE];
    atomic_int newest_state;
} LastingMemory;

// Call it first in main, while `argv` is still as it was typed. It starts nothing.
LastingMemory *supervisor_attach(int argc, char **argv);
// Whether a supervisor started this process.
bool supervisor_is_watching(void);

// It returns only in the game's process. The supervisor exits as the game does once that quits,
// with status 0 or 2, or if the first start fails before a heartbeat.
Launch supervisor_begin(const char *data_folder);

// Call it every frame. Does nothing without supervisor_begin.
void supervisor_heartbeat(void);

// Allows one long pause before the next beat, as for loading a level or closing down.
void supervisor_allow_pause(double seconds);

// SIGTERM or SIGINT has come, to either process. A closed window is not this.
bool supervisor_told_to_quit(void);
