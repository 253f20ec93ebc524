// One network's round in one room, with the invariants checked on every tick.
#pragma once

#include "core/options.h"
#include "planner/evolved/network.h"
#include "sim/sim.h"

typedef struct {
    const Level *level;
    const char *json; // the level as a scenario writes it: its text, or its path in quotes
    int seed;
    double seconds;
    const OptionList *sets; // NAME=VALUE
} Course;

typedef struct {
    double growth;  // the last diameter over the first
    Error breach;   // of an invariant, where `scenario` is set
    char *scenario; // that plays the round again as far as the breach, or NULL. The caller frees it
} CourseResult;

// The level's goal and clock are taken off. Fails where its props cannot be scattered.
bool fitness_play(const NeuralNetwork *network, const Course *course, CourseResult *result,
                  Error *error);
