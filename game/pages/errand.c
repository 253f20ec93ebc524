// NOLINTNEXTLINE(bugprone-reserved-identifier): for pipe2 and closefrom
#define _GNU_SOURCE
#include "pages/errand.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16, MOST_OUTPUT_SIZE = 4 << 20, NICEST = 19 };

// Returns 0, or an errno.
static int spawn(pid_t *pid, const char *const *argv, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // An inherited socket would hold the game's ports through a restart.
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE); // so that it does not long outlive a game that is killed
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    int cause = posix_spawn(pid, argv[0], &actions, &attributes, (char *const *)argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool errand_start(Errand *errand, const char *const *argv, Error *error) {
    errand_stop(errand);
    errand->output.count = 0;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "%s: cannot run it (%s): try again", argv[0], strerror(errno));
    pid_t pid = 0;
    int cause = spawn(&pid, argv, ends[1]);
    close(ends[1]);
    if (cause) {
        close(ends[0]);
        return error_set(error, "%s: cannot run it (%s): build it, with tools/play", argv[0],
                         strerror(cause));
    }
    setpriority(PRIO_PGRP, (id_t)pid, NICEST);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    errand->pid = pid;
    errand->pipe = ends[0];
    return true;
}

// A program at the lowest priority may be slow even to die, so it is waited for later.
static void reap(Errand *errand) {
    for (int i = errand->dying.count - 1; i >= 0; i--) {
        if (waitpid(errand->dying.items[i], NULL, WNOHANG) != 0)
            errand->dying.items[i] = errand->dying.items[--errand->dying.count];
    }
}

bool errand_poll(Errand *errand) {
    reap(errand);
    if (!errand->pid)
        return false;
    LIST_RESERVE(errand->output, errand->output.count + READ_SIZE);
    ssize_t size = read(errand->pipe, errand->output.items + errand->output.count, READ_SIZE);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    errand->output.count += size > 0 ? (int)size : 0;
    if (size > 0 && errand->output.count < MOST_OUTPUT_SIZE)
        return false;
    LIST_PUSH(errand->output, '\0');
    errand_stop(errand);
    return true;
}

void errand_stop(Errand *errand) {
    if (!errand->pid)
        return;
    kill(-errand->pid, SIGKILL); // not yet waited for, so the number is still its own
    close(errand->pipe);
    LIST_PUSH(errand->dying, errand->pid);
    errand->pid = 0;
}

void errand_destroy(Errand *errand) {
    errand_stop(errand);
    LIST_EACH (pid, errand->dying)
        waitpid(*pid, NULL, 0);
    LIST_FREE(errand->dying);
    LIST_FREE(errand->output);
}
