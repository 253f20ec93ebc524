#include "stand/supervisor/supervisor.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/log.h"
#include "core/memory.h"
#include "stand/supervisor/echo.h"
#include "stand/supervisor/log_file.h"
#include "stand/supervisor/parent_link.h"
#include "stand/supervisor/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_EVERY_MS = 50, RETRY_FORK_S = 1, LONGEST_EXCUSE_S = 3600, LAST_WORDS_S = 1 };
enum { OUTPUT, ERRORS, OUTLET_COUNT };

// Both processes see it. The supervisor has no threads, so it can fork safely at any time.
typedef struct {
    atomic_uint beats, excused_ms;
    atomic_bool told_to_quit;
} Shared;

// The way from one of the game's streams to the log, and on to the supervisor's own.
typedef struct {
    int pipe[2]; // the same for every life
    LogLine line;
    Echo echo;
} Outlet;

typedef struct {
    Path log_folder;
    bool log_is_failing;
    Outlet outlets[OUTLET_COUNT];
    Watchdog watchdog;
} Supervisor;

static Shared *shared;

static void note_signal(int signal_number) {
    if (signal_number != SIGCHLD) // which only cuts a wait short
        shared->told_to_quit = true;
}

// The game inherits all of these.
static void take_signals(void) {
    static const int NOTED[] = {SIGTERM, SIGINT, SIGCHLD};
    static const int IGNORED[] = {SIGHUP, SIGPIPE, SIGTTOU, SIGXFSZ}; // the terminal, and the disk
    sigset_t needed;
    sigemptyset(&needed);
    sigaddset(&needed, SIGALRM);
    for (int i = 0; i < COUNT_OF(NOTED); i++) {
        sigaction(NOTED[i], &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART},
                  NULL);
        sigaddset(&needed, NOTED[i]);
    }
    for (int i = 0; i < COUNT_OF(IGNORED); i++)
        signal(IGNORED[i], SIG_IGN);
    sigprocmask(SIG_UNBLOCK, &needed, NULL);
}

static bool prepare(Supervisor *supervisor) {
    // A standard stream that is closed would lend its number to the next file.
    int spare;
    do
        spare = open("/dev/null", O_RDWR);
    while (spare >= 0 && spare <= STDERR_FILENO);
    if (spare >= 0)
        close(spare);
    for (int i = 0; i < OUTLET_COUNT; i++) {
        Outlet *outlet = &supervisor->outlets[i];
        outlet->echo.descriptor = STDOUT_FILENO + i;
        if (pipe(outlet->pipe) != 0)
            return false;
        fcntl(outlet->pipe[0], F_SETFL, O_NONBLOCK);
    }
    void *page =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    shared = page == MAP_FAILED ? NULL : page;
    return shared != NULL;
}

static void keep_in_log(Supervisor *supervisor, LogLine *line, const char *bytes, size_t size) {
    bool failed = !log_file_add(&supervisor->log_folder, line, bytes, size);
    if (failed && !supervisor->log_is_failing) {
        char text[sizeof(Path) + 256];
        snprintf(text, sizeof text,
                 "warning: %s: cannot write the log (%s): make room, or pass another --data-dir\n",
                 supervisor->log_folder.text, strerror(errno));
        echo_add(&supervisor->outlets[ERRORS].echo, text, strlen(text));
    }
    if (failed || memchr(bytes, '\n', size))
        supervisor->log_is_failing = failed;
}

__attribute__((format(printf, 3, 4))) static void say(Supervisor *supervisor, bool aloud,
                                                      const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (aloud)
        echo_add(&supervisor->outlets[ERRORS].echo, text, strlen(text));
    keep_in_log(supervisor, &(LogLine){0}, text, strlen(text));
}

// Waits a moment, or until there is something to copy. Returns whether there was.
static bool copy_output(Supervisor *supervisor, int timeout_ms) {
    struct pollfd watched[OUTLET_COUNT];
    for (int i = 0; i < OUTLET_COUNT; i++)
        watched[i] = (struct pollfd){.fd = supervisor->outlets[i].pipe[0], .events = POLLIN};
    poll(watched, OUTLET_COUNT, timeout_ms);
    bool any = false;
    for (Outlet *outlet = supervisor->outlets; outlet < supervisor->outlets + OUTLET_COUNT;
         outlet++) {
        char bytes[4096];
        ssize_t size = read(outlet->pipe[0], bytes, sizeof bytes);
        if (size > 0)
            echo_add(&outlet->echo, bytes, (size_t)size);
        echo_flush(&outlet->echo);
        if (size > 0)
            keep_in_log(supervisor, &outlet->line, bytes, (size_t)size);
        any |= size > 0;
    }
    return any;
}

static void copy_last_words(Supervisor *supervisor) {
    for (double end_s = clock_seconds() + LAST_WORDS_S;
         copy_output(supervisor, 0) && clock_seconds() < end_s;)
        continue;
    for (Outlet *outlet = supervisor->outlets; outlet < supervisor->outlets + OUTLET_COUNT;
         outlet++) {
        if (!outlet->line.size)
            continue;
        echo_add(&outlet->echo, "\n", 1);
        keep_in_log(supervisor, &outlet->line, "\n", 1);
    }
}

static Heartbeat take_pulse(bool stopped) {
    // In this order, and the other in supervisor_heartbeat: an excuse is never seen gone without
    // its beat.
    double excused_s = shared->excused_ms * 1e-3;
    return (Heartbeat){shared->beats, excused_s, shared->told_to_quit, stopped};
}

// Returns the game's status, as from waitpid.
static int watch(Supervisor *supervisor, pid_t game) {
    int status = 0;
    for (bool stopped = false;;) {
        pid_t changed = waitpid(game, &status, WNOHANG | WUNTRACED | WCONTINUED);
        if (changed && !WIFSTOPPED(status) && !WIFCONTINUED(status))
            break;
        stopped = changed ? WIFSTOPPED(status) : stopped;
        Heartbeat pulse = take_pulse(stopped);
        if (watchdog_look(&supervisor->watchdog, pulse, clock_seconds()))
            kill(game, SIGKILL);
        else if (pulse.told_to_quit)
            kill(game, SIGCONT);
        copy_output(supervisor, LOOK_EVERY_MS);
    }
    // Its first beat may have come since the last look.
    watchdog_look(&supervisor->watchdog, take_pulse(false), supervisor->watchdog.looked_s);
    copy_last_words(supervisor);
    return status;
}

static _Noreturn void leave(Supervisor *supervisor, int exit_status) {
    say(supervisor, false, "the stand stops, with status %d\n", exit_status);
    copy_last_words(supervisor);
    _exit(exit_status);
}

// Returns the wait before the next life, if there is to be one.
static double see_out_life(Supervisor *supervisor, pid_t game) {
    int status = watch(supervisor, game);
    double wait_s =
        watchdog_end_life(&supervisor->watchdog, WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    bool ends = wait_s < 0 || shared->told_to_quit;
    const char *outcome = ends ? "" : ": starting it again";
    if (supervisor->watchdog.has_hung)
        say(supervisor, true, "warning: the game hung%s\n", outcome);
    else if (WIFSIGNALED(status))
        say(supervisor, true, "warning: the game crashed (%s)%s\n", strsignal(WTERMSIG(status)),
            outcome);
    else if (!ends)
        say(supervisor, true, "warning: the game failed with status %d%s\n", WEXITSTATUS(status),
            outcome);
    if (ends)
        leave(supervisor, WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_CHECK_FAILED);
    return wait_s;
}

static void become_game(const Supervisor *supervisor, pid_t parent) {
    parent_link_to(parent);
    signal(SIGCHLD, SIG_DFL);
    for (int i = 0; i < OUTLET_COUNT; i++) {
        const Outlet *outlet = &supervisor->outlets[i];
        dup2(outlet->pipe[1], outlet->echo.descriptor);
        close(outlet->pipe[0]);
        close(outlet->pipe[1]);
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

Launch supervisor_begin(const char *data_folder) {
    static Supervisor supervisor;
    supervisor.log_folder = paths_format("%s/logs", data_folder);
    fflush(NULL);
    if (!prepare(&supervisor)) {
        log_warning("a crash will not be restarted (%s): close other programs", strerror(errno));
        return (Launch){0};
    }
    take_signals();
    say(&supervisor, false, "the stand starts\n");
    const pid_t self = getpid();
    const double began_s = clock_seconds();
    for (;;) {
        shared->beats = 0;
        shared->excused_ms = 0;
        pid_t game = fork();
        if (game == 0) {
            become_game(&supervisor, self);
            return (Launch){supervisor.watchdog.lives, clock_seconds() - began_s};
        }
        double wait_s = RETRY_FORK_S;
        if (game > 0) {
            watchdog_begin_life(&supervisor.watchdog, clock_seconds());
            wait_s = see_out_life(&supervisor, game);
        } else {
            say(&supervisor, true, "warning: cannot start the game (%s): trying again\n",
                strerror(errno));
        }
        for (double end_s = clock_seconds() + wait_s; clock_seconds() < end_s;) {
            copy_output(&supervisor, LOOK_EVERY_MS);
            if (shared->told_to_quit)
                leave(&supervisor, EXIT_SUCCESS);
        }
    }
}

void supervisor_heartbeat(void) {
    if (!shared)
        return;
    shared->beats++;
    shared->excused_ms = 0;
}

void supervisor_allow_pause(double seconds) {
    if (shared)
        shared->excused_ms = (unsigned)(1e3 * fmin(fmax(seconds, 0), LONGEST_EXCUSE_S));
}

bool supervisor_told_to_quit(void) {
    return shared && shared->told_to_quit;
}
