// --vary NAME=A,B,C: every combination of the values of one or more settings.
#pragma once

#include "core/json/writer.h"
#include "core/options.h"
#include "platform/paths.h"

enum { VARY_MOST_SETTINGS = 8, VARY_MOST_ROUNDS = 10000 };

typedef struct {
    int count;
    char assignments[VARY_MOST_SETTINGS][96]; // NAME=VALUE, where NAME may be "seed"
    char label[VARY_MOST_SETTINGS * 96];      // all of them, with commas between
} Variation;

// A row for a command's option table.
// clang-format off
#define VARY_OPTION(specs)                                                                         \
    {"vary", "NAME=A,B,C", "a round for each value of a setting or the seed; may be repeated",     \
     .list = &(specs)}
// clang-format on

// How many combinations there are: 1 with nothing to vary. Exits on a bad name or value.
int vary_count(const OptionList *specs, const Program *program);

// The last setting changes fastest.
Variation vary_at(const OptionList *specs, int index);

// The seed that an assignment gives, or -1 where it is of a setting.
int vary_seed(const char *assignment);

// As the member "vary", where anything is varied.
void vary_write(JsonWriter *writer, const Variation *variation);

// Where one of several rounds writes what was asked for at `path`: out.csv gives out-LABEL.csv.
Path vary_path(const char *path, const char *label);
