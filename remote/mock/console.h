// Where commands come from: the list given with --force, in order, and lines typed meanwhile.
#pragma once

#include "commands.h"
#include "core/options.h"

// Starts zeroed.
typedef struct {
    MockCommand list[COUNT_OF((OptionList){0}.items)];
    int count, next;
    double waiting_since_s; // zero unless the next is a wait that has begun

    char typed[256];
    size_t typed_size;
    bool input_ended;
} Console;

// Sets the mock's `wants_relay` if any of the commands does.
bool console_read_list(Console *console, const OptionList *lines, Mock *mock, Error *error);

// Each runs the commands that are due, and never waits.
void console_follow_list(Console *console, Mock *mock, double now_s);
void console_follow_typing(Console *console, Mock *mock);
