// Runs scenarios on threads, and tells in order how each went.
#pragma once

#include "commands.h"
#include "test_case.h"

#define SUITE_DEFAULT_OUT "korokoro-failures"

// What the command line says. Any of the paths but `out` may be NULL.
typedef struct {
    const char *filter, *junit, *out, *baseline, *save_baseline, *trace;
    OptionList sets, vary;
    int seed; // -1 for each scenario's own
    int threads;
    double tolerance; // of drift
    bool lists, as_json, watches, fails_fast;
    bool quiet; // about what passes
    bool twice; // and expect the same hash
} SuiteOptions;

// A scenario that has yet to run.
typedef struct {
    Path name, path;
    char *text; // in place of the file's, or NULL
    Scenario scenario;
    bool is_loaded;
    Error error;
} SuiteEntry;

typedef struct {
    SuiteOptions options;
    int variations;
    SuiteEntry *waiting;
    int waiting_count;
    TestCases cases;
    bool has_stopped;
} Suite;

// Rows for a command's option table.
// clang-format off
#define SUITE_OPTIONS(opts)                                                                        \
    {"set", "NAME=VALUE", "override a rule or a tuning number", .list = &(opts).sets},             \
    JOBS_OPTION((opts).threads),                                                                   \
    {"fail-fast", NULL, "stop after the first that fails", .flag = &(opts).fails_fast},            \
    {"json", NULL, "print the results as JSON", .flag = &(opts).as_json},                          \
    {"junit", "FILE", "write the results as JUnit XML", .text = &(opts).junit},                    \
    {"out", "DIR", "where replays and plots go (" SUITE_DEFAULT_OUT ")", .text = &(opts).out}
// clang-format on

// Exits on a bad --set, which would otherwise fail every round alike.
void suite_check_settings(const OptionList *sets, const Program *program);

// Exits on that, or on a bad --vary.
Suite suite_begin(const SuiteOptions *options, const Program *program);

// The scenario at `path`, or else `text`, which it takes over. It runs at each of its sizes, now or
// before the suite is finished.
void suite_add(Suite *suite, const char *name, const char *path, char *text);

// Runs the rest, prints the totals, frees the suite, and returns the exit status.
int suite_finish(Suite *suite);
