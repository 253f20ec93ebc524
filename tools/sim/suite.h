// Runs scenarios one after another, and tells how each went: on standard output, as replays of the
// failures, against a baseline, and as JUnit XML.
#pragma once

#include "core/memory.h"
#include "core/options.h"
#include "junit.h"

// Start one with the first group of fields; any of the paths but `out` may be NULL.
typedef struct {
    const char *filter, *junit, *out, *baseline, *save_baseline;
    OptionList sets;
    bool quiet; // about what passes
    bool twice; // and expect the same hash

    Arena texts;
    TestCases cases;
    int drifted;
} Suite;

#define SUITE_DEFAULT_OUT "korokoro-failures"

// Rows for a command's option table.
// clang-format off
#define SUITE_OPTIONS(suite)                                                                       \
    {"set", "NAME=VALUE", "override a rule or a tuning number", .list = &(suite).sets},            \
    {"junit", "FILE", "write the results as JUnit XML", .text = &(suite).junit},                   \
    {"out", "DIR", "where failures leave replays (" SUITE_DEFAULT_OUT ")", .text = &(suite).out}
// clang-format on

// Exits on a bad --set, which would otherwise fail every scenario alike.
void suite_check_settings(const Suite *suite, const Program *program);

// Runs the scenario at `path`, or `text` where that is not NULL, at each of its sizes.
void suite_run(Suite *suite, const char *name, const char *path, const char *text);

// Prints the totals, frees the suite, and returns the exit status.
int suite_finish(Suite *suite);
