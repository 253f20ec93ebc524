// The link, measured on the real game: it runs off screen, and the benchmark plays `room` on it.
#include "base/clock.h"
#include "benchmarks.h"
#include "blocking.h"
#include "child.h"
#include "encoding.h"
#include "host/certificate.h"
#include "samples.h"
#include "json/node.h"

#include <signal.h>
#include <unistd.h>

static const RelayFaults SLOW_LINK = {.bits_per_s = 5e6, .delay_s = 0.02};
static const double PLAY_S = 20, BASELINE_S = 6, BEFORE_STALL_S = 1, HALF_STALL_S = 3;
enum { STALL_PAIRS = 5 };

static const char *const GAME[] = {"korokoro", "room", "--headless", NULL};
static const char *const MOCK[] = {"korokoro-mock", NULL};

// `link` may be NULL, for bare loopback.
static bool play_on(const char *const *program, const char *folder, const RelayFaults *link,
                    Visit *visit, Error *error) {
    Child host = {0};
    if (!child_start_host(&host, program, folder, error))
        return false;
    Relay *relay =
        link ? relay_start(&(RelayConfig){.target_port = host.port, .faults = *link}, error) : NULL;
    visit->port = relay ? relay_port(relay) : host.port;
    bool played = (relay || !link) && visit_play(visit, error);
    relay_stop(relay);
    child_stop(&host, SIGTERM);
    return played;
}

static bool measure_loopback(const char *folder, Pngs *frames, Results *results, Error *error) {
    Visit game = {.seconds = PLAY_S, .kept = frames}, mock = {.seconds = BASELINE_S};
    if (!play_on(GAME, folder, NULL, &game, error) || !play_on(MOCK, folder, NULL, &mock, error))
        return false;
    const char *against = "the mock, which draws next to nothing";
    const Histogram *ours = &game.input_to_frame_ms, *baseline = &mock.input_to_frame_ms;
    LIST_PUSH(*results, (Result){"link.input_to_frame_p50", "ms", histogram_percentile(ours, 50),
                                 histogram_percentile(baseline, 50), against, .most_ours = 35});
    LIST_PUSH(*results, (Result){"link.input_to_frame_p99", "ms", histogram_percentile(ours, 99),
                                 histogram_percentile(baseline, 99), against, .most_ours = 60});
    return true;
}

static bool measure_slow_link(const char *folder, Pngs *frames, Results *results, Error *error) {
    Visit ours = {.seconds = PLAY_S, .uplink_s = SLOW_LINK.delay_s},
          plain = {.seconds = BASELINE_S};
    encoding_shrink(frames);
    if (!play_on(GAME, folder, &SLOW_LINK, &ours, error) ||
        !blocking_stream(frames, SLOW_LINK, &plain, error))
        return false;
    const char *against = "blocking writes of RGB frames";
    LIST_PUSH(*results,
              (Result){"link.slow_age", "ms", histogram_percentile(&ours.age_ms, 50),
                       histogram_percentile(&plain.age_ms, 50), against, .most_ours = 120});
    LIST_PUSH(*results, (Result){"link.slow_rate", "1/s", ours.frames / ours.seconds,
                                 plain.frames / plain.seconds, against, .least_ours = 15});
    LIST_PUSH(*results, (Result){"link.slow_least_width", "px", ours.least_width, plain.least_width,
                                 against, .least_ours = 480});
    return true;
}

typedef struct {
    Samples frame_ms, earlier_mb, later_mb;
} Stalls;

// A real remote joins and gets pictures, and is then stopped where it stands, or killed.
static bool add_stall(const char *folder, int signal_number, Stalls *stalls, Error *error) {
    Path report = paths_format("%s/report.json", folder);
    Child game = {0}, remote = {0};
    if (!child_start_host(
            &game,
            (const char *[]){"korokoro", "room", "--headless", "--report", report.text, NULL},
            folder, error))
        return false;
    Path address = paths_format(CHILD_ADDRESS ":%d", game.port);
    bool started = child_start(
        &remote,
        (const char *[]){"korokoro-remote", address.text, "--code", CHILD_CODE, "--headless", NULL},
        error);
    if (started) {
        clock_sleep(BEFORE_STALL_S);
        kill(remote.id, signal_number);
        clock_sleep(HALF_STALL_S);
        samples_add(&stalls->earlier_mb, child_resident_mb(&game));
        clock_sleep(HALF_STALL_S);
        samples_add(&stalls->later_mb, child_resident_mb(&game));
    }
    child_stop(&remote, SIGKILL);
    child_stop(&game, SIGTERM);
    Document document;
    if (!started || !document_open(&document, report.text, error))
        return false;
    Node frame_ms = node_get(node_root(&document), "frame_ms");
    samples_add(&stalls->frame_ms, node_number(node_get(frame_ms, "p50"), (Range){0, 1e9}, 0));
    document_close(&document);
    return unlink(report.text) == 0;
}

static bool measure_stall(const char *folder, Results *results, Error *error) {
    Stalls stalled = {0}, gone = {0};
    for (int pair = 0; pair < STALL_PAIRS; pair++) {
        if (!add_stall(folder, SIGSTOP, &stalled, error) ||
            !add_stall(folder, SIGKILL, &gone, error))
            return false;
    }
    const char *against = "the game with that client gone";
    LIST_PUSH(*results, (Result){"link.stalled_frame_time", "ms", samples_median(&stalled.frame_ms),
                                 samples_median(&gone.frame_ms), against, .most_ratio = 1.05});
    LIST_PUSH(*results, (Result){"link.stalled_memory", "MB", samples_median(&stalled.later_mb),
                                 samples_median(&stalled.earlier_mb),
                                 "the same game 3 s earlier in the stall", .most_ratio = 1});
    return true;
}

bool link_measure(Results *results, Error *error) {
    const char *temporary = getenv("TMPDIR");
    Path folder =
        paths_format("%s/korokoro-bench-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder.text))
        return error_set(error, "%s: cannot make the folder: set TMPDIR to a writable one",
                         folder.text);
    Pngs frames = {0};
    bool measured = measure_loopback(folder.text, &frames, results, error) &&
                    encoding_measure(&frames, results, error) &&
                    measure_slow_link(folder.text, &frames, results, error) &&
                    measure_stall(folder.text, results, error);
    LIST_EACH (frame, frames)
        LIST_FREE(*frame);
    LIST_FREE(frames);
    unlink(paths_format("%s/" CERTIFICATE_FILE, folder.text).text);
    rmdir(folder.text);
    return measured;
}
