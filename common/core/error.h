// A failure as one line for a person: the file or thing, the cause, and the remedy.
#pragma once

#include <stdbool.h>

// Exit statuses shared by every program.
enum { EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2 };

typedef struct {
    char text[1024];
} Error;

// Always returns false, so that a function can end with `return error_set(...)`.
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// For what the system refuses for lack of room: "cannot `what`", and errno's reason. Returns false.
bool error_of_system(Error *error, const char *what);

// Prints the error on standard error and returns `exit_status`.
int error_report(const Error *error, int exit_status);
