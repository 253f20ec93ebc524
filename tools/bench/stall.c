#include "stall.h"

#include "child.h"
#include "core/json/node.h"
#include "platform/clock.h"
#include "samples.h"

static const double BEFORE_STALL_S = 1, STALL_S = 5;
enum { ROUNDS = 6 };
enum { STALLED, GONE, SIDES };

typedef struct {
    Child game, remote;
    Path data_folder, report;
    Measurements frame_ms, frames_per_s, memory_mb;
} StallSide;

static bool start(StallSide *side, Error *error) {
    const char *game[] = {"korokoro", "room",     "--headless",      "--window",
                          "640x360",  "--report", side->report.text, NULL};
    if (!child_start_host(&side->game, game, side->data_folder.text, error))
        return false;
    Path address = paths_format(CHILD_ADDRESS ":%d", side->game.port);
    const char *remote[] = {"korokoro-remote", address.text, "--code",
                            CHILD_CODE,        "--headless", NULL};
    return child_start(&side->remote, remote, error);
}

static bool read_report(StallSide *side, Error *error) {
    Document document;
    bool opened = document_open(&document, side->report.text, error);
    if (opened) {
        Node report = node_root(&document);
        double frames = node_number(node_get(report, "frames"), (Range){1, 1e9}, 1);
        samples_add(&side->frame_ms, 1000 * side->game.process.processor_s / frames);
        samples_add(&side->frames_per_s,
                    node_number(node_get(report, "frames_per_s"), (Range){0, 1e9}, 0));
    }
    document_close(&document);
    remove(side->report.text);
    return opened;
}

// Two games run at once, as the machine's speed drifts by more than the difference in question. A
// real remote joins each; one is then stopped where it stands, and the other killed.
bool stall_measure(const char *folder, Results *results, Error *error) {
    StallSide sides[SIDES] = {0};
    for (int i = 0; i < SIDES; i++) {
        sides[i].data_folder = paths_format("%s/data-%d", folder, i); // a game locks its own
        sides[i].report = paths_format("%s/report-%d.json", folder, i);
    }
    for (int round = 0; round < ROUNDS; round++) {
        bool started =
            start(&sides[round % SIDES], error) && start(&sides[(round + 1) % SIDES], error);
        if (started) {
            clock_sleep(BEFORE_STALL_S);
            process_pause(&sides[STALLED].remote.process, true);
            process_kill(&sides[GONE].remote.process);
            clock_sleep(STALL_S);
            for (StallSide *side = sides; side < sides + SIDES; side++)
                samples_add(&side->memory_mb, process_resident_mb(&side->game.process));
        }
        for (StallSide *side = sides; side < sides + SIDES; side++) {
            child_stop(&side->game);
            process_kill(&side->remote.process);
            child_stop(&side->remote);
        }
        if (!started || !read_report(&sides[STALLED], error) || !read_report(&sides[GONE], error))
            return false;
    }
    LIST_PUSH(*results, (Result){"link.stalled_frame_gap", "ms",
                                 1000 / samples_median(&sides[STALLED].frames_per_s),
                                 1000 / samples_median(&sides[GONE].frames_per_s),
                                 "a game whose client is gone", .most_ratio = 1.05});
    LIST_PUSH(*results,
              (Result){"link.stalled_frame_work", "ms", samples_median(&sides[STALLED].frame_ms),
                       samples_median(&sides[GONE].frame_ms), "a game whose client is gone",
                       .most_ratio = 1.05});
    LIST_PUSH(*results,
              (Result){"link.stalled_memory", "MB", samples_median(&sides[STALLED].memory_mb),
                       samples_median(&sides[GONE].memory_mb),
                       .against = "a game whose client is gone"});
    return true;
}
