// Results as JUnit XML, for CI systems.
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef enum { VERDICT_PASSED, VERDICT_FAILED, VERDICT_ERROR, VERDICT_COUNT } Verdict;

typedef struct {
    const char *name, *file;
    const char *detail; // lines; the first is the message
    Verdict verdict;
    double seconds;
} TestCase;

typedef LIST(TestCase) TestCases;

bool junit_write(const char *path, const TestCases *cases, Error *error);
