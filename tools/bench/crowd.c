// What 100 waiting phones cost the player, on the real stand, against the same play with none.
#include "benchmarks.h"
#include "bystanders.h"
#include "child.h"
#include "core/json/node.h"
#include "platform/disk.h"
#include "samples.h"
#include "visit.h"

enum { WAITING = 100, ROUNDS = 5 };
enum { CROWDED, ALONE, SIDES };
enum { FRAME_GAP, FRAME_WORK, LATENCY_P50, LATENCY_P99, PICTURES, PROCESSOR, FIGURES };

static const double PLAY_S = 8, HEAD_START_S = 1;

static const Result ROWS[FIGURES] = {
    [FRAME_GAP] = {"crowd.frame_gap", "ms", .most_ratio = 1.05},
    [FRAME_WORK] = {"crowd.frame_work_p50", "ms", .most_ratio = 1.1},
    [LATENCY_P50] = {"crowd.input_to_frame_p50", "ms", .most_ratio = 1.1},
    [LATENCY_P99] = {"crowd.input_to_frame_p99", "ms", .most_ratio = 1.2},
    [PICTURES] = {"crowd.player_pictures", .unit = "1/s"},
    [PROCESSOR] = {"crowd.processor_per_frame", .unit = "ms"},
};

typedef struct {
    Measurements figures[FIGURES];
    Measurements watcher_pictures, watcher_kb, player_kb;
} CrowdSide;

static bool read_report(CrowdSide *side, const char *path, const Child *game, Error *error) {
    Document document;
    bool opened = document_open(&document, path, error);
    if (opened) {
        const Range any = {1e-9, 1e9};
        Node report = node_root(&document);
        samples_add(&side->figures[FRAME_GAP],
                    1000 / node_number(node_get(report, "frames_per_s"), any, 1));
        samples_add(&side->figures[FRAME_WORK],
                    node_number(node_get(node_get(report, "frame_ms"), "p50"), any, 0));
        samples_add(&side->figures[PROCESSOR], 1000 * game->process.processor_s /
                                                   node_number(node_get(report, "frames"), any, 1));
    }
    document_close(&document);
    return opened;
}

static bool play_among(CrowdSide *side, int port, int waiting, Error *error) {
    Bystanders *bystanders =
        bystanders_start(port, waiting, HEAD_START_S, VISIT_COUNTDOWN_S, error);
    if (!bystanders)
        return false;
    BenchVisit visit = {.port = port, .seconds = PLAY_S};
    bool played = visit_play(&visit, error);
    Onlooking seen = bystanders_stop(bystanders);
    if (!played)
        return false;
    if (seen.waiting != waiting || visit.least_width < 320)
        return error_set(error,
                         "crowd: %d of %d phones waited and watched, and the player's "
                         "pictures were %d wide",
                         seen.waiting, waiting, visit.least_width);
    samples_add(&side->figures[LATENCY_P50], histogram_percentile(&visit.input_to_frame_ms, 50));
    samples_add(&side->figures[LATENCY_P99], histogram_percentile(&visit.input_to_frame_ms, 99));
    samples_add(&side->figures[PICTURES], visit.frames / PLAY_S);
    samples_add(&side->watcher_pictures, seen.frames / WAITING / PLAY_S);
    samples_add(&side->player_kb, visit.png_bytes / 1000 / PLAY_S);
    samples_add(&side->watcher_kb, seen.png_bytes / 1000 / PLAY_S);
    return true;
}

// A new data folder each time, or the last run's queue would be taken up.
static bool run_stand(CrowdSide *side, int waiting, Error *error) {
    Path folder;
    if (!child_make_folder(&folder, error))
        return false;
    Path report = paths_format("%s/report.json", folder.text);
    const char *arguments[] = {"korokoro", "--stand",  "--headless", "--seed",
                               "1",        "--report", report.text,  NULL};
    Child game = {0};
    bool played = child_start_host(&game, arguments, folder.text, error) &&
                  play_among(side, game.port, waiting, error);
    child_stop(&game);
    played = played && read_report(side, report.text, &game, error);
    disk_remove(folder.text);
    return played;
}

bool crowd_measure(Results *results, Error *error) {
    CrowdSide sides[SIDES] = {0};
    for (int turn = 0; turn < ROUNDS * SIDES; turn++) {
        int side = (turn + 1) / 2 % SIDES; // each goes first in turn
        if (!run_stand(&sides[side], side == CROWDED ? WAITING : 0, error))
            return false;
    }
    for (int i = 0; i < FIGURES; i++) {
        Result row = ROWS[i];
        row.ours = samples_median(&sides[CROWDED].figures[i]);
        row.baseline = samples_median(&sides[ALONE].figures[i]);
        row.against = "nobody waiting";
        LIST_PUSH(*results, row);
    }
    const CrowdSide *crowded = &sides[CROWDED];
    double player_per_s = samples_median(&crowded->figures[PICTURES]);
    LIST_PUSH(*results,
              (Result){"crowd.watcher_pictures", "1/s", samples_median(&crowded->watcher_pictures),
                       player_per_s, .against = "the player's"});
    LIST_PUSH(*results,
              (Result){"crowd.watchers_traffic", "kB/s", samples_median(&crowded->watcher_kb),
                       samples_median(&crowded->player_kb), .against = "the player's"});
    return true;
}
