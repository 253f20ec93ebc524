#include "child.h"

#include "core/clock.h"
#include "core/random.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 32, FIRST_PORT = 20000, PORT_COUNT = 10000, PORT_TRIES = 3 };

extern char **environ;

bool child_make_folder(Path *folder, Error *error) {
    const char *parent = getenv("TMPDIR");
    *folder = paths_format("%s/korokoro-bench-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(folder->text) ||
           error_set(error, "%s: cannot make the folder: set TMPDIR to a writable one",
                     folder->text);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void child_remove_folder(const Path *folder) {
    nftw(folder->text, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

bool child_start(Child *child, const char *const *arguments, Error *error) {
    int ends[2];
    if (pipe(ends) != 0)
        return error_set(error, "cannot make a pipe (%s): close other programs", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    Path program = paths_program(arguments[0]);
    int cause =
        posix_spawn(&child->id, program.text, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (cause) {
        close(ends[0]);
        child->id = 0;
        return error_set(error, "cannot run %s (%s): build it first", program.text,
                         strerror(cause));
    }
    child->output = fdopen(ends[0], "r");
    return true;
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
        if (fgets(line, sizeof line, child->output))
            return true;
        child_stop(child, SIGKILL);
    }
    return error_set(error, "%s did not start: see what it said above", arguments[0]);
}

double child_resident_mb(const Child *child) {
    char line[128] = "", *rest;
    FILE *file = fopen(paths_format("/proc/%d/statm", (int)child->id).text, "r");
    if (!file)
        return 0;
    bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    strtol(line, &rest, 10); // the virtual size comes first
    double resident = strtod(rest, &rest), of_files = strtod(rest, NULL);
    return has_line ? (resident - of_files) * (double)sysconf(_SC_PAGESIZE) / 1e6 : 0;
}

void child_stop(Child *child, int signal_number) {
    if (!child->id)
        return;
    kill(child->id, signal_number);
    struct rusage used = {0};
    wait4(child->id, NULL, 0, &used);
    child->processor_s = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                         1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    child->peak_mb = (double)used.ru_maxrss * 1024 / 1e6;
    fclose(child->output);
    child->id = 0;
}
