// The level that the benchmarks play: a flat floor, a 1 m ball, and two kinds of prop. A "sweet"
// sticks; a "can" does not, and is knocked over.
#pragma once

#include "sim/sim.h"

typedef struct {
    char text[4096];
} FieldText;

// Adds JSON to the text: one "props" or "scatter" member in all.
void field_write(FieldText *members, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef struct {
    Level *level;
    Sim *sim;
} Field;

// From level text to a round that is ready to step. Close it even where this fails.
bool field_open(Field *field, const FieldText *members, Error *error);
void field_close(Field *field);

// One tick at full tilt.
void field_roll_toward(Field *field, vec3s point);
