// One table of options drives a program's parsing and its --help.
#pragma once

#include <stdbool.h>

typedef struct {
    int width, height;
} OptionSize;

// The values of an option that may be given many times.
typedef struct {
    const char *items[64];
    int count;
} OptionList;

// Set exactly one of the pointers. What it points at keeps its value unless the option is given.
typedef struct {
    const char *name;        // without the dashes
    const char *placeholder; // "FILE", "N"; NULL for a flag
    const char *help;
    bool *flag;
    const char **text;
    int *integer;
    double *number;
    OptionSize *size;
    OptionList *list;
    double min, max; // for an integer, a number, or each side of a size
    char letter;     // an optional short form
} Option;

typedef struct {
    const char *name;  // "korokoro-sim"
    const char *usage; // what follows the name: "LEVEL [OPTIONS]"
    const char *summary;
    const Option *options;
    int option_count;
    int min_arguments, max_arguments;
} Program;

// Moves the plain arguments to argv[1...] and returns their count. Exits after --help or
// --version, and with EXIT_BAD_INPUT and one line on bad usage.
int options_parse(const Program *program, int argc, char **argv);

// For bad usage that the table cannot see, such as two options that conflict.
_Noreturn void options_refuse(const Program *program, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

const char *options_version(void);
