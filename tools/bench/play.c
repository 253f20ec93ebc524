#include "play.h"

#include "child.h"
#include "core/file.h"
#include "core/json/node.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/threads.h"
#include "visit.h"

enum { MOST_PHONES = 4, MOST_ARGUMENTS = 20 };

typedef struct {
    BenchVisit visit;
    Thread thread;
    bool played;
    Error error;
} FrameWatcher;

static void watch(void *context) {
    FrameWatcher *watcher = context;
    watcher->played = visit_play(&watcher->visit, &watcher->error);
}

static bool watch_all(Play *play, int port, double launched_s, Error *error) {
    static FrameWatcher watchers[MOST_PHONES];
    int started = 0;
    for (; started < play->phones; started++) {
        FrameWatcher *watcher = &watchers[started];
        *watcher =
            (FrameWatcher){.visit = {.port = port, .seconds = play->seconds, .until_won = true}};
        if (!thread_start(&watcher->thread, watch, watcher))
            break;
    }
    bool ok = started == play->phones || error_set(error, "cannot start a thread: close others");
    for (int i = 0; i < started; i++) {
        thread_join(&watchers[i].thread);
        if (!watchers[i].played)
            ok = error_set(error, "%s", watchers[i].error.text);
    }
    const BenchVisit *first = &watchers[0].visit;
    play->start_ms = 1000 * (first->first_picture_s - launched_s);
    play->delay_p50_ms = histogram_percentile(&first->input_to_frame_ms, 50);
    play->delay_p99_ms = histogram_percentile(&first->input_to_frame_ms, 99);
    play->picture_kb = ok ? first->png_bytes / first->frames / 1000 : 0;
    return ok;
}

static bool read_report(Play *play, const char *path, Error *error) {
    Document document;
    bool opened = document_open(&document, path, error);
    if (opened) {
        const Range any = {0, 1e9};
        Node report = node_root(&document), frame_ms = node_get(report, "frame_ms");
        play->frame_p50_ms = node_number(node_get(frame_ms, "p50"), any, 0);
        play->frame_p99_ms = node_number(node_get(frame_ms, "p99"), any, 0);
        play->triangles = node_number(node_get(node_get(report, "triangles"), "p50"), any, 0);
        play->tick_us = node_number(node_get(node_get(report, "tick_us"), "p50"), any, 0);
        play->tick_p99_us = node_number(node_get(node_get(report, "tick_us"), "p99"), any, 0);
        NODE_EACH (frames, node_get(report, "frame_ms_by_doubling")) {
            if (frames.index == PLAY_MOST_DOUBLINGS)
                break;
            play->frames_by_doubling[frames.index].p50_ms =
                node_number(node_get(frames, "p50"), any, 0);
            play->frames_by_doubling[frames.index].most_ms =
                node_number(node_get(frames, "max"), any, 0);
            play->doubling_count++;
        }
    }
    document_close(&document);
    return opened;
}

static bool save_text(const char *path, const char *text, Error *error) {
    FILE *file = file_create(path, error);
    if (file)
        fputs(text, file);
    return file && file_finish(file, path, error);
}

bool play_run(Play *play, Error *error) {
    Path folder;
    if (!child_make_folder(&folder, error))
        return false;
    Path report = paths_format("%s/report.json", folder.text);
    Path own_level = paths_format("%s/level.json", folder.text);
    bool is_text = play->level[0] == '{';
    const char *arguments[MOST_ARGUMENTS] = {"korokoro",   is_text ? own_level.text : play->level,
                                             "--headless", "--seed",
                                             "1",          "--report",
                                             report.text,  "--detail",
                                             "1"};
    for (int from = 0, to = 9; play->options[from] && to < MOST_ARGUMENTS - 1;)
        arguments[to++] = play->options[from++];

    Child game = {0};
    bool ok = !is_text || save_text(own_level.text, play->level, error);
    double launched_s = clock_seconds();
    ok = ok && child_start_host(&game, arguments, folder.text, error) &&
         watch_all(play, game.port, launched_s, error);
    child_stop(&game);
    play->peak_mb = game.process.peak_mb;
    ok = ok && read_report(play, report.text, error);
    disk_remove(folder.text);
    return ok;
}
