// How two traces differ: where they first part, and how far each field gets.
#pragma once

#include "core/error.h"

#include <stdio.h>

typedef struct {
    int tick;      // 0 where there is no difference
    char what[48]; // "ball.z", "prop 3 position.y", "events"
    double amount; // INFINITY where it is not a matter of degree
    char values[2][200];
} Difference;

typedef enum {
    DRIFT_BALL,
    DRIFT_VELOCITY,
    DRIFT_DIAMETER,
    DRIFT_CAMERA,
    DRIFT_HEADING,
    DRIFT_ROTATION,
    DRIFT_PROPS,
    DRIFT_FIELDS
} DriftField;

typedef struct {
    int ticks; // that both have
    Difference first;
    Difference largest[DRIFT_FIELDS];
} Drift;

// `names` are for messages. Numbers within `tolerance` count as the same.
bool drift_measure(FILE *traces[2], const char *names[2], double tolerance, Drift *drift,
                   Error *error);

// One or two lines, for traces that differ. The caller frees them.
char *drift_describe(const Drift *drift);
