// The supervisor around a toy game that obeys letters on a pipe, and its rules with the time passed
// in.
#include "core/file.h"
#include "core/memory.h"
#include "platform/clock.h"
#include "scratch.h"
#include "stand/supervisor/log_file.h"
#include "stand/supervisor/supervisor.h"
#include "stand/supervisor/watchdog.h"
#include "testing.h"

#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 60 * 1000, CHATTER_LINES = 3000 };

typedef struct {
    pid_t game;
    int restarts;
} Sign;

typedef struct {
    pid_t supervisor;
    int orders, signs, output; // the toy signs once it has beaten, and after each order
} Rig;

// A stray SIGCONT hangs whatever attaches to a process just then, as LeakSanitizer does at exit.
static volatile sig_atomic_t was_continued;

static void note_continued(int number) {
    (void)number;
    was_continued = 1;
}

static _Noreturn void play_toy(const char *folder, int orders, int signs, int first_status) {
    Launch life = supervisor_begin(folder);
    if (first_status)
        _exit(first_status);
    printf("Join: life %d\n", life.restarts);
    signal(SIGCONT, note_continued);
    bool lingers = false;
    for (char order = '.'; !supervisor_told_to_quit();) {
        supervisor_heartbeat();
        if (order && write(signs, &(Sign){getpid(), life.restarts}, sizeof(Sign)) < 0)
            _exit(9);
        order = 0;
        if (poll(&(struct pollfd){orders, POLLIN, 0}, 1, 10) > 0 && read(orders, &order, 1) < 1)
            _exit(9);
        for (int i = 0; order == 'c' && i < CHATTER_LINES; i++)
            printf("%0100d\n", i);
        lingers |= order == 'l';
        if (order == 'h')
            clock_sleep(3600);
        if (order == '0' || order == '1')
            exit(order - '0');
        if (order == 'k') // as Windows can kill it
            _exit(0);
    }
    if (lingers) {
        clock_sleep(0.3);
        printf("continued: %d\n", was_continued);
    }
    fputs("last words", stderr);
    exit(0);
}

static Rig start(const char *folder, int first_status, rlim_t most_file_size) {
    int orders[2], signs[2], output[2];
    require(pipe(orders) == 0 && pipe(signs) == 0 && pipe(output) == 0, "no pipes");
    Path path = scratch_path(folder);
    fflush(NULL);
    pid_t supervisor = fork();
    if (!supervisor) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_file_size, most_file_size});
        dup2(output[1], STDOUT_FILENO);
        dup2(output[1], STDERR_FILENO);
        close(output[0]);
        execl(paths_running_program().text, "toy", path.text, paths_format("%d", orders[0]).text,
              paths_format("%d", signs[1]).text, paths_format("%d", first_status).text, NULL);
        _exit(9);
    }
    close(orders[0]);
    close(signs[1]);
    close(output[1]);
    return (Rig){supervisor, orders[1], signs[0], output[0]};
}

static ssize_t await_bytes(int descriptor, void *bytes, size_t most) {
    assert_int_equal(poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, PATIENCE_MS), 1);
    return read(descriptor, bytes, most);
}

static Sign await_sign(const Rig *rig) {
    Sign sign = {0};
    require(await_bytes(rig->signs, &sign, sizeof sign) == sizeof sign, "the toy is gone");
    return sign;
}

static void await_output(const Rig *rig, const char *part) {
    char newest[64] = "";
    for (size_t size = strlen(part); strcmp(newest, part) != 0;) {
        memmove(newest, newest + 1, size);
        assert_int_equal(await_bytes(rig->output, newest + size - 1, 1), 1);
    }
}

static void order(const Rig *rig, char letter) {
    assert_int_equal(write(rig->orders, &letter, 1), 1);
}

// Both processes must end, and no further life begin. Returns the exit status, or -1.
static int await_end(const Rig *rig) {
    assert_int_equal(await_bytes(rig->signs, &(Sign){0}, sizeof(Sign)), 0);
    int status;
    assert_int_equal(waitpid(rig->supervisor, &status, 0), rig->supervisor);
    close(rig->orders);
    close(rig->signs);
    close(rig->output);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void assert_logged(const char *name, const char *part) {
    FileData log;
    Error error;
    require(file_read(scratch_path(name).text, 2, &log, &error), "no %s", name);
    assert_contains(log.bytes, part);
    assert_true(strspn(log.bytes, "0123456789-+: ") >= strlen("2000-01-01 00:00:00 +0000 "));
    free(log.bytes);
}

static void a_crash_a_failure_and_a_hang_are_restarted(void **state) {
    (void)state;
    Rig rig = start("restarts", 0, RLIM_INFINITY);
    await_output(&rig, "Join: life 0\n");
    kill(await_sign(&rig).game, SIGKILL);
    assert_int_equal(await_sign(&rig).restarts, 1);
    order(&rig, '1');
    kill(await_sign(&rig).game, SIGSTOP);
    assert_int_equal(await_sign(&rig).restarts, 3);
    order(&rig, 'h');
    assert_int_equal(await_sign(&rig).restarts, 4);
    await_output(&rig, "Join: life 4\n");
    order(&rig, 'k');
    assert_int_equal(await_sign(&rig).restarts, 5);
    order(&rig, '0');
    assert_int_equal(await_end(&rig), 0);
    const char *const lines[] = {" Join: life 0\n", "crashed (Killed)", "status 1", "hung"};
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_logged("restarts/logs/korokoro.log", lines[i]);
}

static void a_signal_to_either_process_quits_cleanly(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        Rig rig = start("signals", 0, RLIM_INFINITY);
        pid_t game = await_sign(&rig).game;
        if (i == 0)
            kill(game, SIGSTOP);
        kill(rig.supervisor, SIGHUP);
        kill(i < 2 ? rig.supervisor : game, i % 2 ? SIGINT : SIGTERM);
        await_output(&rig, "last words\n");
        assert_int_equal(await_end(&rig), 0);
    }
    assert_logged("signals/logs/korokoro.log", " last words\n");
}

static void a_game_is_continued_to_quit_only_if_it_is_stopped(void **state) {
    (void)state;
    for (int is_stopped = 0; is_stopped <= 1; is_stopped++) {
        Rig rig = start("continued", 0, RLIM_INFINITY);
        pid_t game = await_sign(&rig).game;
        order(&rig, 'l');
        await_sign(&rig);
        if (is_stopped)
            kill(game, SIGSTOP);
        kill(rig.supervisor, SIGTERM);
        await_output(&rig, is_stopped ? "continued: 1" : "continued: 0");
        assert_int_equal(await_end(&rig), 0);
    }
}

static void even_a_stopped_game_dies_with_its_keeper(void **state) {
    (void)state;
    Rig rig = start("orphan", 0, RLIM_INFINITY);
    kill(await_sign(&rig).game, SIGSTOP);
    kill(rig.supervisor, SIGKILL);
    assert_int_equal(await_end(&rig), -1);
}

static void a_first_start_that_fails_is_final(void **state) {
    (void)state;
    for (int status = 1; status <= 2; status++) {
        Rig rig = start("failure", status, RLIM_INFINITY);
        assert_int_equal(await_end(&rig), status);
    }
}

static void neither_the_terminal_nor_the_disk_stops_anything(void **state) {
    (void)state;
    scratch_write_text("unwritable/logs", "a file, where the folder should be");
    Rig rigs[] = {start("unwritable", 0, RLIM_INFINITY), start("full", 0, 100)};
    for (int i = 0; i < COUNT_OF(rigs); i++) {
        Rig *rig = &rigs[i];
        await_sign(rig);
        order(rig, 'c');
        await_output(rig, "cannot write the log");
        // Nobody reads from here on, and then nobody listens.
        assert_int_equal(await_sign(rig).restarts, 0);
        close(rig->output);
        rig->output = -1;
        order(rig, 'c');
        assert_int_equal(await_sign(rig).restarts, 0);
        kill(rig->supervisor, SIGTERM);
        assert_int_equal(await_end(rig), 0);
    }
}

static void logs_rotate_under_their_cap(void **state) {
    (void)state;
    Path folder = scratch_path("rotation");
    static char unbroken[LOG_FILE_SIZE];
    memset(unbroken, 'x', sizeof unbroken);
    LogLine line = {0};
    for (int i = 0; i < LOG_FILE_COUNT + 2; i++)
        assert_true(log_file_add(&folder, &line, unbroken, sizeof unbroken));
    assert_true(log_file_add(&folder, &line, "\nthe \033end\n", 10));
    assert_logged("rotation/korokoro.log", " the ?end\n");
    for (int age = 1; age < LOG_FILE_COUNT; age++) {
        struct stat status;
        assert_int_equal(stat(paths_format("%s/korokoro.%d.log", folder.text, age).text, &status),
                         0);
        assert_in_range(status.st_size, LOG_FILE_SIZE * 9 / 10, LOG_FILE_SIZE);
    }
    assert_false(file_exists(paths_format("%s/korokoro.%d.log", folder.text, LOG_FILE_COUNT).text));
}

// Looks ten times a second until the verdict, and returns how long that took.
static double time_to_kill(Watchdog *watchdog, Heartbeat pulse) {
    double began_s = watchdog->looked_s;
    while (!watchdog_look(watchdog, pulse, watchdog->looked_s + 0.1))
        assert_true(watchdog->looked_s < began_s + 1000);
    return watchdog->looked_s - began_s;
}

static Watchdog beating(void) {
    Watchdog watchdog = {0};
    watchdog_begin_life(&watchdog, 100);
    watchdog_look(&watchdog, (Heartbeat){.beats = 4}, 100.2);
    return watchdog;
}

static void only_unexcused_silence_is_a_hang(void **state) {
    (void)state;
    Watchdog watchdog = {0};
    watchdog_begin_life(&watchdog, 100);
    assert_near(time_to_kill(&watchdog, (Heartbeat){.beats = 2}), 120.1, 0.11);
    watchdog = beating();
    assert_near(time_to_kill(&watchdog, (Heartbeat){.beats = 4}), 2.5, 0.11);
    watchdog = beating();
    assert_near(time_to_kill(&watchdog, (Heartbeat){.beats = 4, .excused_s = 30}), 32.5, 0.11);
    watchdog = beating();
    assert_near(time_to_kill(&watchdog, (Heartbeat){.beats = 4, .told_to_quit = true}), 8, 0.11);
    assert_true(watchdog_end_life(&watchdog, -1) < 0);
    watchdog = beating();
    assert_near(time_to_kill(&watchdog, (Heartbeat){.beats = 4, .excused_s = 30, .stopped = true}),
                1, 0.11);
    watchdog = beating();
    assert_false(watchdog_look(&watchdog, (Heartbeat){.beats = 4}, 100 + 8 * 3600));

    // A later start gets a few times what the last took, and more after each that ran out.
    for (int failures = 0; failures < 3; failures++) {
        assert_near(watchdog_end_life(&watchdog, -1), 0, 0);
        watchdog_begin_life(&watchdog, 100);
        assert_near(time_to_kill(&watchdog, (Heartbeat){0}), ldexp(3.1, failures), 0.11);
    }
}

static void a_slow_machine_gets_longer_for_as_long_as_it_is_slow(void **state) {
    (void)state;
    Watchdog watchdog = beating();
    unsigned beats = 4;
    for (int look = 1; look <= 20; look++)
        watchdog_look(&watchdog, (Heartbeat){.beats = beats += look == 20},
                      watchdog.looked_s + 0.1);
    Watchdog slow = watchdog;
    assert_near(time_to_kill(&slow, (Heartbeat){.beats = beats}), 10, 0.11);
    for (int look = 0; look < 150; look++)
        watchdog_look(&watchdog, (Heartbeat){.beats = ++beats}, watchdog.looked_s + 0.1);
    assert_near(time_to_kill(&watchdog, (Heartbeat){.beats = beats}), 2.5, 0.11);
}

static void a_crash_loop_backs_off_and_never_gives_up(void **state) {
    (void)state;
    Watchdog watchdog = beating();
    const double waits_s[] = {0, 0.125, 0.25, 0.5, 1};
    for (int i = 0; i < 5000; i++) {
        assert_near(watchdog_end_life(&watchdog, i % 3 ? i % 3 : -1),
                    i < COUNT_OF(waits_s) ? waits_s[i] : 2, 0);
        watchdog_begin_life(&watchdog, 100);
    }
    for (unsigned beats = 1; beats < 200; beats++)
        assert_false(watchdog_look(&watchdog, (Heartbeat){.beats = beats}, 100 + beats * 0.1));
    assert_near(watchdog_end_life(&watchdog, -1), 0, 0);
}

int main(int argc, char **argv) {
    if (argc == 5) {
        supervisor_attach(argc, argv);
        play_toy(argv[1], (int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10),
                 (int)strtol(argv[4], NULL, 10));
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_a_failure_and_a_hang_are_restarted),
        cmocka_unit_test(a_signal_to_either_process_quits_cleanly),
        cmocka_unit_test(a_game_is_continued_to_quit_only_if_it_is_stopped),
        cmocka_unit_test(even_a_stopped_game_dies_with_its_keeper),
        cmocka_unit_test(a_first_start_that_fails_is_final),
        cmocka_unit_test(neither_the_terminal_nor_the_disk_stops_anything),
        cmocka_unit_test(logs_rotate_under_their_cap),
        cmocka_unit_test(only_unexcused_silence_is_a_hang),
        cmocka_unit_test(a_slow_machine_gets_longer_for_as_long_as_it_is_slow),
        cmocka_unit_test(a_crash_loop_backs_off_and_never_gives_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
