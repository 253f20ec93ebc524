// How one round of a scenario went.
#pragma once

#include "drift.h"
#include "trial.h"
#include "vary.h"

typedef enum { VERDICT_PASSED, VERDICT_FAILED, VERDICT_ERROR, VERDICT_COUNT } TestOutcome;

typedef enum { BASELINE_UNUSED, BASELINE_MISSING, BASELINE_SAME, BASELINE_DRIFTED } BaselineOutcome;

// Its texts and lists are in its own arena.
typedef struct {
    Arena arena;
    const char *name, *file;
    const Variation *variation;
    TestOutcome verdict;
    double seconds;
    const char *detail;        // lines: what failed, or the error; then what it left, and where
    const char *replay, *plot; // or NULL
    const Reading *readings;   // one for each expectation
    int reading_count;
    BaselineOutcome baseline;
    const Drift *drift;
    const char *drift_text;
} TestCase;

typedef LIST(TestCase) TestCases;

// Each tells of them all.
void test_cases_print_json(const TestCases *cases);
bool test_cases_write_junit(const TestCases *cases, const char *path, Error *error);

static inline int test_cases_count(const TestCases *cases, TestOutcome verdict) {
    int count = 0;
    LIST_EACH (test, *cases)
        count += test->verdict == verdict;
    return count;
}

static inline int test_cases_drifted(const TestCases *cases) {
    int count = 0;
    LIST_EACH (test, *cases)
        count += test->baseline == BASELINE_DRIFTED;
    return count;
}
