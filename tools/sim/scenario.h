// A scenario file: a level, what the players do, and what should come of it. docs/suite.md
// describes it.
#pragma once

#include "expectation.h"
#include "platform/paths.h"
#include "round/input_file.h"

enum { SCENARIO_FORMAT = 1 };

typedef struct {
    int tick; // it acts on the step after this many
    Command command;
} TimedCommand;

typedef struct {
    Document document;
    Path level_source;      // a name or a path; empty for a level that is written in the scenario
    const char *level_json; // of one that is
    Level *level;
    SimSettings settings;
    LIST(double) diameters; // to run it again at; empty to run it as written
    int tick_count;
    Script scripts[SIM_MAX_BALLS];
    LIST(TimedCommand) commands;
    ExpectationList expectations;
} Scenario;

// From the file at `path`, or from `text` where that is not NULL. A key that would only be a
// warning elsewhere is an error here, since a mistyped check would pass in silence.
bool scenario_load(Scenario *scenario, const char *path, const char *text, Error *error);

// Accepts one that failed to load.
void scenario_destroy(Scenario *scenario);

// Its own level as JSON, scaled; the caller frees it. NULL for a level that is in another file.
char *scenario_level_text(const Scenario *scenario, double scale);
