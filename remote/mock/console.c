#include "console.h"

#include "core/log.h"
#include "platform/terminal.h"

#include <string.h>

static const char NEEDS_STAND[] = "only a stand has tickets: start the mock with --stand";

bool console_read_list(Console *console, const OptionList *lines, Mock *mock, Error *error) {
    for (; console->count < lines->count; console->count++) {
        MockCommand *command = &console->list[console->count];
        if (!command_parse(lines->items[console->count], command, error))
            return false;
        if (command->sort == COMMAND_FOR_STAND && !mock->is_stand)
            return error_set(error, "%s", NEEDS_STAND);
        mock->wants_relay |= command->sort == COMMAND_FOR_RELAY;
    }
    return true;
}

static bool is_due(Console *console, const MockCommand *command, const Mock *mock, double now_s) {
    if (command->sort == COMMAND_FOR_PHONES || (command->sort == COMMAND_WAIT && !command->choice))
        return mock->phone_count > 0;
    if (command->sort != COMMAND_WAIT)
        return true;
    if (!console->waiting_since_s)
        console->waiting_since_s = now_s;
    return now_s - console->waiting_since_s >= command->number;
}

void console_follow_list(Console *console, Mock *mock, double now_s) {
    while (console->next < console->count) {
        const MockCommand *command = &console->list[console->next];
        if (!is_due(console, command, mock, now_s))
            return;
        console->waiting_since_s = 0;
        console->next++;
        command_run(command, mock);
        if (command->sort == COMMAND_REPEAT) {
            console->next = 0;
            return;
        }
    }
}

static void run_typed(const char *line, Mock *mock) {
    MockCommand command;
    Error error;
    if (!line[strspn(line, " \t")])
        return;
    if (!command_parse(line, &command, &error))
        log_line("%s", error.text);
    else if (command.sort == COMMAND_WAIT || command.sort == COMMAND_REPEAT)
        log_line("wait and repeat work only with --force");
    else if (command.sort == COMMAND_FOR_RELAY && !mock->relay)
        log_line("faults need the relay: start the mock with --relay");
    else if (command.sort == COMMAND_FOR_STAND && !mock->is_stand)
        log_line("%s", NEEDS_STAND);
    else if (command.sort == COMMAND_FOR_PHONES && !mock->phone_count)
        log_line("no phone has joined: join one first");
    else
        command_run(&command, mock);
}

static void end_line(Console *console, Mock *mock) {
    console->typed[console->typed_size] = '\0';
    console->typed_size = 0;
    run_typed(console->typed, mock);
}

void console_follow_typing(Console *console, Mock *mock) {
    if (console->input_ended)
        return;
    char bytes[sizeof console->typed];
    int size = terminal_read_typed(bytes, sizeof bytes);
    // A line that is cut short here is still too long for any command.
    for (int i = 0; i < size; i++) {
        if (bytes[i] == '\n')
            end_line(console, mock);
        else if (bytes[i] != '\r' && console->typed_size < sizeof console->typed - 1)
            console->typed[console->typed_size++] = bytes[i];
    }
    console->input_ended = size < 0;
    if (console->input_ended)
        end_line(console, mock);
}
