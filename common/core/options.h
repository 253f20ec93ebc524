// One table of options drives a program's flags, its INI file and its --help.
#pragma once

#include "core/error.h"

enum { OPTIONS_MOST = 128 }; // rows in a table

typedef struct {
    int width, height;
} OptionSize;

// The values of an option that may be given many times.
typedef struct {
    const char *items[64];
    int count;
} OptionList;

// Whether a text is a path. A relative one in an INI file starts from that file's folder.
typedef enum {
    OPTION_NO_PATH,
    OPTION_PATH,
    OPTION_NAME_OR_PATH, // a path where it has a slash or a dot
} OptionPath;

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
    double min, max;   // for an integer, a number, or each side of a size
    char letter;       // an optional short form
    bool reads_config; // its text names an INI file, whose keys are the other options' names
    OptionPath path;
    const char *(*check)(const char *text); // optional: NULL for a good text, or else what it takes
} Option;

enum { OPTIONS_CONFIG_SIZE = 2 << 20 }; // the largest file, as UTF-8

typedef struct {
    const char *name;  // "korokoro-sim"
    const char *usage; // what follows the name: "LEVEL [OPTIONS]"
    const char *summary;
    const Option *options;
    int option_count;
    int min_arguments, max_arguments;
    // Optional, of OPTIONS_CONFIG_SIZE. It receives the INI file's text, or stands for the file
    // where it has a text already, so that a restart is not at the mercy of an edit.
    char *config_text;
} Program;

// Moves the plain arguments to argv[1...] and returns their count. Exits after --help or
// --version, and with EXIT_BAD_INPUT and one line on bad usage.
int options_parse(const Program *program, int argc, char **argv);

// For bad usage that the table cannot see, such as two options that conflict.
_Noreturn void options_refuse(const Program *program, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

const Option *options_find(const Option *options, int count, const char *name, Error *error);

// A text is not copied. The error starts with the option's name.
bool options_set(const Option *option, const char *value, Error *error);

// What options_parse does for a `reads_config` row. Rows that are `given` keep their values.
bool options_read_file(const Program *program, const char *path, const bool *given, Error *error);

const char *options_version(void);
