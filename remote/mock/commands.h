// What the mock can be told to do, by --force, by typing, and by the client check.
#pragma once

#include "mock.h"

#include <stdio.h>

typedef enum {
    COMMAND_PLAIN,
    COMMAND_FOR_PHONES, // does nothing until a phone has joined
    COMMAND_FOR_RELAY,
    COMMAND_FOR_STAND,
    COMMAND_WAIT, // these two only make sense in a list
    COMMAND_REPEAT,
} CommandSort;

typedef struct {
    const struct CommandKind *kind;
    CommandSort sort;
    int choice;    // the word's place among its kind's, or -1
    double number; // NaN where none was given
    char text[sizeof((WireStatus){0}.message)];
} MockCommand;

bool command_parse(const char *line, MockCommand *command, Error *error);
void command_run(const MockCommand *command, Mock *mock);
void commands_print(FILE *file);
