// libuv's own spawn is not used: it copies the whole process first, which takes milliseconds in a
// game, needs an event loop, and does not tell of a child that is stopped.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for addclosefrom_np and environ
#include "platform/process.h"

#include "platform/internal.h"
#include "platform/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { LOWEST_PRIORITY = 19 };

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
enum { PEAK_UNIT_BYTES = 1 };

// Returns the flag that spawning then needs.
static short close_other_files(posix_spawn_file_actions_t *actions, const ProcessConfig *config) {
    for (int i = 0; i < PROCESS_STREAMS; i++) {
        if (config->streams[i] == STREAM_INHERITED)
            posix_spawn_file_actions_addinherit_np(actions, STDOUT_FILENO + i);
    }
    return POSIX_SPAWN_CLOEXEC_DEFAULT;
}
#else
enum { PEAK_UNIT_BYTES = 1024 };

static short close_other_files(posix_spawn_file_actions_t *actions, const ProcessConfig *config) {
    (void)config;
    posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1);
    return 0;
}
#endif

static void close_stream(Process *process, int stream) {
    if (process->is_open[stream])
        close(process->pipes[stream]);
    process->is_open[stream] = false;
}

// Sets `far_end` where it opens a pipe.
static bool direct_stream(Process *process, int stream, StreamUse use,
                          posix_spawn_file_actions_t *actions, int *far_end) {
    int descriptor = STDOUT_FILENO + stream, ends[2];
    if (use == STREAM_DROPPED)
        posix_spawn_file_actions_addopen(actions, descriptor, "/dev/null", O_WRONLY, 0);
    if (use == STREAM_WITH_OUTPUT)
        posix_spawn_file_actions_adddup2(actions, STDOUT_FILENO, descriptor);
    if (use != STREAM_CAPTURED)
        return true;
    if (uv_pipe(ends, UV_NONBLOCK_PIPE, 0) != 0)
        return false;
    process->pipes[stream] = ends[0];
    process->is_open[stream] = true;
    *far_end = ends[1];
    return posix_spawn_file_actions_adddup2(actions, ends[1], descriptor) == 0;
}

// Returns 0, or the cause as an errno.
static int spawn(Process *process, const ProcessConfig *config,
                 posix_spawn_file_actions_t *actions) {
    size_t count = 0;
    while (environ[count])
        count++;
    char **environment = calloc(count + 2, sizeof *environment), ids[64];
    if (!environment)
        return ENOMEM;
    memcpy(environment, environ, count * sizeof *environment);
    int flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                (config->is_background ? POSIX_SPAWN_SETPGROUP : 0);
    if (config->shared) {
        snprintf(ids, sizeof ids, SHARED_VARIABLE "=%d %d", process_own_id(), config->shared->id);
        environment[count] = ids;
    } else {
        posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        // An inherited socket would hold the game's ports through a restart.
        flags |= close_other_files(actions, config);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE); // so that it does not long outlive a parent that is killed
    sigaddset(&signals, SIGXCPU);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, (short)flags);
    // Where it is inherited as ignored, no child's end can be seen. A host's own handler stays.
    struct sigaction on_child;
    if (sigaction(SIGCHLD, NULL, &on_child) == 0 && on_child.sa_handler == SIG_IGN)
        signal(SIGCHLD, SIG_DFL);
    pid_t id = 0;
    int cause = posix_spawn(&id, config->arguments[0], actions, &attributes,
                            (char *const *)config->arguments, environment);
    process->id = cause ? 0 : id;
    posix_spawnattr_destroy(&attributes);
    free(environment);
    return cause;
}

bool process_start(Process *process, const ProcessConfig *config) {
    *process = (Process){.is_background = config->is_background, .exit_status = -1, .crash = ""};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int far_ends[PROCESS_STREAMS] = {-1, -1}, cause = 0;
    for (int i = 0; i < PROCESS_STREAMS && !cause; i++)
        cause = direct_stream(process, i, config->streams[i], &actions, &far_ends[i]) ? 0 : errno;
    cause = cause ? cause : spawn(process, config, &actions);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < PROCESS_STREAMS; i++) {
        if (far_ends[i] >= 0)
            close(far_ends[i]);
    }
    if (cause)
        process_finish(process);
    else if (config->is_background)
        setpriority(PRIO_PGRP, (id_t)process->id, LOWEST_PRIORITY);
    errno = cause;
    return !cause;
}

void process_await_output(const Process *process, double timeout_s) {
    struct pollfd watched[PROCESS_STREAMS];
    for (int i = 0; i < PROCESS_STREAMS; i++)
        watched[i] =
            (struct pollfd){.fd = process->is_open[i] ? process->pipes[i] : -1, .events = POLLIN};
    poll(watched, PROCESS_STREAMS, timeout_s > 0 ? (int)(timeout_s * 1000) : 0);
}

size_t process_read(Process *process, ProcessStream stream, void *bytes, size_t most) {
    ssize_t size = process->is_open[stream] ? read(process->pipes[stream], bytes, most) : 0;
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        close_stream(process, stream);
    return size > 0 ? (size_t)size : 0;
}

// The id is still the child's own, since its end has not been waited for.
static void send_signal(const Process *process, int signal_number) {
    if (process->id)
        kill(process->is_background ? -process->id : process->id, signal_number);
}

void process_ask_to_quit(const Process *process) {
    send_signal(process, SIGTERM);
}

void process_kill(const Process *process) {
    send_signal(process, SIGKILL);
}

void process_pause(const Process *process, bool pauses) {
    send_signal(process, pauses ? SIGSTOP : SIGCONT);
}

static void wait_for_change(Process *process, int flags) {
    int status = 0;
    struct rusage used = {0};
    pid_t changed = wait4(process->id, &status, flags, &used);
    if (changed == 0 || (changed < 0 && errno == EINTR))
        return;
    process->is_paused = WIFSTOPPED(status);
    if (WIFSTOPPED(status) || WIFCONTINUED(status))
        return;
    process->id = 0;
    process->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    process->crash = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "";
    process->used_up_time = WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    process->processor_s = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    process->peak_mb = (double)used.ru_maxrss * PEAK_UNIT_BYTES / 1e6;
}

bool process_has_ended(Process *process) {
    if (process->id)
        wait_for_change(process, WNOHANG | WUNTRACED | WCONTINUED);
    return !process->id;
}

void process_finish(Process *process) {
    for (int i = 0; i < PROCESS_STREAMS; i++)
        close_stream(process, i);
    while (process->id)
        wait_for_change(process, 0);
}

double process_resident_mb(const Process *process) {
    char line[128] = "", *rest;
    FILE *file = fopen(paths_format("/proc/%d/statm", process->id).text, "r");
    if (!file)
        return 0;
    bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    strtol(line, &rest, 10); // the virtual size comes first
    double resident = strtod(rest, &rest), of_files = strtod(rest, NULL);
    return has_line ? (resident - of_files) * (double)sysconf(_SC_PAGESIZE) / 1e6 : 0;
}
