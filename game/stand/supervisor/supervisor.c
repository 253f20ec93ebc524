#include "stand/supervisor/supervisor.h"

#include "core/error.h"
#include "core/log.h"
#include "core/memory.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/signals.h"
#include "platform/terminal.h"
#include "stand/supervisor/log_file.h"
#include "stand/supervisor/watchdog.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static const struct {
    double look_every_s, retry_start_s, longest_excuse_s, last_words_s;
} TUNING = {.look_every_s = 0.05, .retry_start_s = 1, .longest_excuse_s = 3600, .last_words_s = 1};

// Both processes see it.
typedef struct {
    atomic_uint beats, excused_ms;
    atomic_bool told_to_quit;
    atomic_bool has_exited; // by itself; on Windows, what kills it can give it any status
    Launch launch;
    LastingMemory lasting;
} SupervisorLink;

// The way from one of the game's streams to the log, and on to the supervisor's own stream, which
// is never waited for.
typedef struct {
    LogLine line;
    char unsent[1 << 16];
    size_t unsent_size;
} Outlet;

typedef struct {
    Path log_folder;
    bool log_is_failing;
    Outlet outlets[PROCESS_STREAMS];
    Watchdog watchdog;
    Process game;
} Supervisor;

static SupervisorLink *shared;
static LastingMemory own_memory; // where there is no supervisor yet
static const char **command;

// What there is no room for is dropped.
static void echo(Outlet *outlet, const char *bytes, size_t size) {
    if (size > sizeof outlet->unsent - outlet->unsent_size)
        return;
    memcpy(outlet->unsent + outlet->unsent_size, bytes, size);
    outlet->unsent_size += size;
}

static void flush_echo(Outlet *outlet, FILE *stream) {
    for (int written = 1; outlet->unsent_size && written > 0;) {
        written = terminal_write_briefly(stream, outlet->unsent, outlet->unsent_size);
        size_t gone = written < 0 ? outlet->unsent_size : (size_t)written;
        outlet->unsent_size -= gone;
        memmove(outlet->unsent, outlet->unsent + gone, outlet->unsent_size);
    }
}

static void keep_in_log(Supervisor *supervisor, LogLine *line, const char *bytes, size_t size) {
    bool failed = !log_file_add(&supervisor->log_folder, line, bytes, size);
    if (failed && !supervisor->log_is_failing) {
        char text[sizeof(Path) + 256];
        snprintf(text, sizeof text,
                 "warning: %s: cannot write the log (%s): make room, or pass another --data-dir\n",
                 supervisor->log_folder.text, strerror(errno));
        echo(&supervisor->outlets[PROCESS_ERRORS], text, strlen(text));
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
        echo(&supervisor->outlets[PROCESS_ERRORS], text, strlen(text));
    keep_in_log(supervisor, &(LogLine){0}, text, strlen(text));
}

// Waits a moment, or until there is something to copy. Returns whether there was.
static bool copy_output(Supervisor *supervisor, double timeout_s) {
    process_await_output(&supervisor->game, timeout_s);
    bool any = false;
    for (int i = 0; i < PROCESS_STREAMS; i++) {
        Outlet *outlet = &supervisor->outlets[i];
        char bytes[4096];
        size_t size = process_read(&supervisor->game, i, bytes, sizeof bytes);
        echo(outlet, bytes, size);
        flush_echo(outlet, i == PROCESS_OUTPUT ? stdout : stderr);
        if (size)
            keep_in_log(supervisor, &outlet->line, bytes, size);
        any |= size > 0;
    }
    return any;
}

static void copy_last_words(Supervisor *supervisor) {
    double end_s = clock_seconds() + TUNING.last_words_s;
    while (copy_output(supervisor, 0) && clock_seconds() < end_s)
        continue;
    for (Outlet *outlet = supervisor->outlets; outlet < supervisor->outlets + PROCESS_STREAMS;
         outlet++) {
        if (!outlet->line.size)
            continue;
        echo(outlet, "\n", 1);
        keep_in_log(supervisor, &outlet->line, "\n", 1);
    }
}

static Heartbeat read_heartbeat(bool stopped) {
    // The game counts a beat and then clears its excuse. Reading in the opposite order means that a
    // cleared excuse always comes with that beat, so the pause is not taken for a hang.
    double excused_s = shared->excused_ms * 1e-3;
    return (Heartbeat){shared->beats, excused_s, shared->told_to_quit, stopped};
}

static void watch_until_it_ends(Supervisor *supervisor) {
    Process *game = &supervisor->game;
    while (!process_has_ended(game)) {
        Heartbeat heartbeat = read_heartbeat(game->is_paused);
        if (watchdog_look(&supervisor->watchdog, heartbeat, clock_seconds()))
            process_kill(game);
        else if (heartbeat.told_to_quit && game->is_paused)
            process_pause(game, false);
        copy_output(supervisor, TUNING.look_every_s);
    }
    // Its first beat may have come since the last look.
    watchdog_look(&supervisor->watchdog, read_heartbeat(false), supervisor->watchdog.looked_s);
    copy_last_words(supervisor);
    process_finish(game);
}

static _Noreturn void leave(Supervisor *supervisor, int exit_status) {
    say(supervisor, false, "the stand stops, with status %d\n", exit_status);
    copy_last_words(supervisor);
    exit(exit_status);
}

// Returns the wait before the next start, if there is to be one.
static double follow_game(Supervisor *supervisor) {
    watchdog_begin_life(&supervisor->watchdog, clock_seconds());
    watch_until_it_ends(supervisor);
    if (supervisor->game.exit_status == EXIT_SUCCESS && !shared->has_exited) {
        supervisor->game.exit_status = -1;
        supervisor->game.crash = "Killed";
    }
    int status = supervisor->game.exit_status;
    double wait_s = watchdog_end_life(&supervisor->watchdog, status);
    bool ends = wait_s < 0 || shared->told_to_quit;
    const char *outcome = ends ? "" : ": starting it again";
    if (supervisor->watchdog.has_hung)
        say(supervisor, true, "warning: the game hung%s\n", outcome);
    else if (status < 0)
        say(supervisor, true, "warning: the game crashed (%s)%s\n", supervisor->game.crash,
            outcome);
    else if (!ends)
        say(supervisor, true, "warning: the game failed with status %d%s\n", status, outcome);
    if (ends)
        leave(supervisor, status < 0 ? EXIT_CHECK_FAILED : status);
    return wait_s;
}

static _Noreturn void supervise(const SharedMemory *memory, const char *data_folder) {
    static Supervisor supervisor;
    supervisor.log_folder = paths_format("%s/logs", data_folder);
    say(&supervisor, false, "the stand starts\n");
    Path program = paths_running_program();
    command[0] = program.text;
    const ProcessConfig config = {command, {STREAM_CAPTURED, STREAM_CAPTURED}, .shared = memory};
    for (double began_s = clock_seconds();;) {
        shared->beats = 0;
        shared->has_exited = false;
        shared->excused_ms = 0;
        shared->launch = (Launch){supervisor.watchdog.lives, clock_seconds() - began_s};
        double wait_s = TUNING.retry_start_s;
        if (process_start(&supervisor.game, &config))
            wait_s = follow_game(&supervisor);
        else
            say(&supervisor, true, "warning: cannot start the game (%s): trying again\n",
                strerror(errno));
        for (double end_s = clock_seconds() + wait_s; clock_seconds() < end_s;) {
            copy_output(&supervisor, TUNING.look_every_s);
            if (shared->told_to_quit)
                leave(&supervisor, EXIT_SUCCESS);
        }
    }
}

static void note_exit(void) {
    shared->has_exited = true;
}

LastingMemory *supervisor_attach(int argc, char **argv) {
    terminal_open_closed_streams();
    command =
        memcpy(memory_zeroed((size_t)argc + 1, sizeof *argv), argv, (size_t)argc * sizeof *argv);
    shared = shared_memory_inherit();
    if (!shared)
        return &own_memory;
    signals_catch_quit(&shared->told_to_quit);
    atexit(note_exit);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    return &shared->lasting;
}

bool supervisor_is_watching(void) {
    return shared != NULL;
}

Launch supervisor_begin(const char *data_folder) {
    signals_outlast_terminal();
    signals_survive_failed_writes();
    if (shared)
        return shared->launch;
    SharedMemory memory;
    if (!shared_memory_create(&memory, sizeof *shared)) {
        log_warning("a crash will not be restarted (%s): close other programs", strerror(errno));
        return (Launch){0};
    }
    shared = memory.bytes;
    snprintf(shared->lasting.config_text, OPTIONS_CONFIG_SIZE, "%s", own_memory.config_text);
    signals_catch_quit(&shared->told_to_quit);
    supervise(&memory, data_folder);
}

void supervisor_heartbeat(void) {
    if (!shared)
        return;
    shared->beats++;
    shared->excused_ms = 0;
}

void supervisor_allow_pause(double seconds) {
    if (shared)
        shared->excused_ms = (unsigned)(1e3 * fmin(fmax(seconds, 0), TUNING.longest_excuse_s));
}

bool supervisor_told_to_quit(void) {
    return shared && shared->told_to_quit;
}
