// Results as JUnit XML, for CI systems.
#pragma once

#include "core/error.h"
#include "core/memory.h"

typedef enum { VERDICT_PASSED, VERDICT_FAILED, VERDICT_ERROR, VERDICT_COUNT } TestOutcome;

typedef struct {
    const char *name, *file;
    const char *detail; // lines; the first is the message
    TestOutcome verdict;
    double seconds;
} TestCase;

typedef LIST(TestCase) TestCases;

bool junit_write(const char *path, const TestCases *cases, Error *error);
