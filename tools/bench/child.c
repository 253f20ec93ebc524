#include "child.h"

#include "core/random.h"
#include "platform/clock.h"
#include "platform/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ARGUMENTS = 32,
    FIRST_PORT = 20000,
    PORT_COUNT = 10000,
    PORT_TRIES = 3,
    LONGEST_START_S = 600
};

bool child_make_folder(Path *folder, Error *error) {
    return disk_make_temporary_folder("korokoro-bench-", folder) ||
           error_set(error, "%s: cannot make the folder: set TMPDIR to a writable one",
                     folder->text);
}

bool child_start(Child *child, const char *const *arguments, Error *error) {
    Path program = paths_program(arguments[0]);
    const char *all[MOST_ARGUMENTS] = {program.text};
    for (int i = 1; arguments[i] && i < MOST_ARGUMENTS - 1; i++)
        all[i] = arguments[i];
    return process_start(&child->process,
                         &(ProcessConfig){all, .streams = {STREAM_CAPTURED, STREAM_INHERITED}}) ||
           error_set(error, "cannot run %s (%s): build it first", program.text, strerror(errno));
}

bool child_run(const char *const *arguments, Error *error) {
    Child child = {0};
    if (!child_start(&child, arguments, error))
        return false;
    for (char text[4096]; child.process.is_open[PROCESS_OUTPUT];) {
        process_await_output(&child.process, LONGEST_START_S);
        process_read(&child.process, PROCESS_OUTPUT, text, sizeof text);
    }
    process_finish(&child.process);
    return child.process.exit_status == 0 ||
           error_set(error, "%s %s failed: run it to see why", arguments[0], arguments[1]);
}

bool child_start_host(Child *child, const char *const *arguments, const char *data_folder,
                      Error *error) {
    char port[16], line[256];
    const char *all[MOST_ARGUMENTS] = {arguments[0], "--bind",     CHILD_ADDRESS,
                                       "--code",     CHILD_CODE,   "--port",
                                       port,         "--data-dir", data_folder};
    for (int from = 1, to = 9; arguments[from] && to < MOST_ARGUMENTS - 1;)
        all[to++] = arguments[from++];
    Random random = {(uint64_t)(clock_seconds() * 1e6)};
    for (int try = 0; try < PORT_TRIES; try++) {
        child->port = FIRST_PORT + random_below(&random, PORT_COUNT);
        snprintf(port, sizeof port, "%d", child->port);
        if (!child_start(child, all, error))
            return false;
        process_await_output(&child->process, LONGEST_START_S);
        if (process_read(&child->process, PROCESS_OUTPUT, line, sizeof line))
            return true;
        child_stop(child);
    }
    return error_set(error, "%s did not start: see what it said above", arguments[0]);
}

void child_stop(Child *child) {
    process_ask_to_quit(&child->process);
    process_finish(&child->process);
}
