// Keeps an unattended game running. The process forks: the parent stays behind to restart a game
// that crashes or hangs, and to copy what it prints into logs that rotate.
#pragma once

#include <stdbool.h>

typedef struct {
    int restarts;     // so far
    double running_s; // since the first start
} Launch;

// Call it before any thread or window exists. It returns only in the game's process, once for each
// start. The parent exits as the game does once that quits, with status 0 or 2, or if the first
// start fails before a beat.
Launch supervisor_begin(const char *data_folder);

// Call it every frame. Does nothing without supervisor_begin.
void supervisor_heartbeat(void);

// Allows one long pause before the next beat, as for loading a level or closing down.
void supervisor_allow_pause(double seconds);

// SIGTERM or SIGINT has come, to either process. A closed window is not this.
bool supervisor_told_to_quit(void);
