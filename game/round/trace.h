// --trace: a line for each tick about the first ball, as JSON or as CSV.
#pragma once

#include "planner/hints/hint.h"
#include "sim/sim.h"

#include <stdio.h>

// Starts zeroed. With only `file` set, it writes JSON there.
typedef struct {
    FILE *file;
    Path path;
    bool is_csv;
    bool with_bodies; // the props that are awake, or on a path
} Trace;

// It is CSV where the path ends in .csv.
bool trace_open(Trace *trace, const char *path, bool with_bodies, Error *error);

// `hint` is one that has just been given, or NULL.
void trace_add_tick(const Trace *trace, const Sim *sim, const Hint *hint);

// Accepts a zeroed trace.
bool trace_close(Trace *trace, Error *error);
