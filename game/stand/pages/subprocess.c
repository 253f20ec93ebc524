// NOLINTNEXTLINE(bugprone-reserved-identifier): for pipe2 and closefrom
#define _GNU_SOURCE
#include "stand/pages/subprocess.h"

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

bool subprocess_start(Subprocess *subprocess, const char *const *argv, Error *error) {
    subprocess_stop(subprocess);
    subprocess->output.count = 0;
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
    subprocess->pid = pid;
    subprocess->pipe = ends[0];
    return true;
}

// A program at the lowest priority may be slow even to die, so it is waited for later.
static void reap(Subprocess *subprocess) {
    for (int i = subprocess->dying.count - 1; i >= 0; i--) {
        if (waitpid(subprocess->dying.items[i], NULL, WNOHANG) != 0)
            subprocess->dying.items[i] = subprocess->dying.items[--subprocess->dying.count];
    }
}

bool subprocess_poll(Subprocess *subprocess) {
    reap(subprocess);
    if (!subprocess->pid)
        return false;
    LIST_RESERVE(subprocess->output, subprocess->output.count + READ_SIZE);
    ssize_t size =
        read(subprocess->pipe, subprocess->output.items + subprocess->output.count, READ_SIZE);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    subprocess->output.count += size > 0 ? (int)size : 0;
    if (size > 0 && subprocess->output.count < MOST_OUTPUT_SIZE)
        return false;
    LIST_PUSH(subprocess->output, '\0');
    subprocess_stop(subprocess);
    return true;
}

void subprocess_stop(Subprocess *subprocess) {
    if (!subprocess->pid)
        return;
    kill(-subprocess->pid, SIGKILL); // not yet waited for, so the number is still its own
    close(subprocess->pipe);
    LIST_PUSH(subprocess->dying, subprocess->pid);
    subprocess->pid = 0;
}

void subprocess_destroy(Subprocess *subprocess) {
    subprocess_stop(subprocess);
    LIST_EACH (pid, subprocess->dying)
        waitpid(*pid, NULL, 0);
    LIST_FREE(subprocess->dying);
    LIST_FREE(subprocess->output);
}
