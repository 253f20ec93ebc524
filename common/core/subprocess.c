#include "core/subprocess.h"

#include <errno.h>
#include <string.h>

enum { READ_SIZE = 1 << 16, MOST_OUTPUT_SIZE = 4 << 20 };

bool subprocess_start(Subprocess *subprocess, const char *const *argv, Error *error) {
    subprocess_stop(subprocess);
    subprocess->output.count = 0;
    ProcessConfig config = {argv, {STREAM_CAPTURED, STREAM_WITH_OUTPUT}, .is_background = true};
    return process_start(&subprocess->process, &config) ||
           error_set(error, "%s: cannot run it (%s): build it, with tools/play", argv[0],
                     strerror(errno));
}

// A program at the lowest priority may be slow even to die, so it is waited for later.
static void reap(Subprocess *subprocess) {
    for (int i = subprocess->dying.count - 1; i >= 0; i--) {
        if (process_has_ended(&subprocess->dying.items[i])) {
            process_finish(&subprocess->dying.items[i]);
            subprocess->dying.items[i] = subprocess->dying.items[--subprocess->dying.count];
        }
    }
}

bool subprocess_poll(Subprocess *subprocess) {
    reap(subprocess);
    Process *process = &subprocess->process;
    if (!process->id)
        return false;
    LIST_RESERVE(subprocess->output, subprocess->output.count + READ_SIZE);
    subprocess->output.count += (int)process_read(
        process, PROCESS_OUTPUT, subprocess->output.items + subprocess->output.count, READ_SIZE);
    if (process->is_open[PROCESS_OUTPUT] && subprocess->output.count < MOST_OUTPUT_SIZE)
        return false;
    LIST_PUSH(subprocess->output, '\0');
    subprocess_stop(subprocess);
    return true;
}

const char *subprocess_last_line(Subprocess *subprocess) {
    char *text = subprocess->output.items, *end = text + strlen(text);
    if (end > text && end[-1] == '\n')
        end[-1] = '\0';
    const char *newline = strrchr(text, '\n');
    return newline ? newline + 1 : text;
}

void subprocess_stop(Subprocess *subprocess) {
    if (!subprocess->process.id)
        return;
    process_kill(&subprocess->process);
    LIST_PUSH(subprocess->dying, subprocess->process);
    subprocess->process = (Process){0};
}

void subprocess_destroy(Subprocess *subprocess) {
    subprocess_stop(subprocess);
    LIST_EACH (process, subprocess->dying)
        process_finish(process);
    LIST_FREE(subprocess->dying);
    LIST_FREE(subprocess->output);
}
