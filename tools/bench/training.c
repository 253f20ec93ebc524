// Makes the shipped weights again, with the command that is written in their file.
#include "benchmarks.h"
#include "child.h"
#include "core/file.h"
#include "core/json/node.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/libc.h"

static bool run_command(const char *shipped, const char *output, Error *error) {
    Document document;
    bool ok = document_open(&document, shipped, error);
    Path command =
        paths_format("%s", ok ? node_text(node_get(node_root(&document), "command"), "") : "");
    document_close(&document);
    LIST(const char *) words = {0};
    for (char *rest = command.text; rest;)
        LIST_PUSH(words, strsep(&rest, " "));
    LIST_PUSH(words, "-o");
    LIST_PUSH(words, output);
    LIST_PUSH(words, NULL);
    ok = ok && child_run(words.items, error);
    LIST_FREE(words);
    return ok;
}

static bool expect_same(const char *shipped, const char *made, Error *error) {
    FileData a = {0}, b = {0};
    bool ok =
        file_read(shipped, 1, &a, error) && file_read(made, 1, &b, error) &&
        (strcmp(a.bytes, b.bytes) == 0 ||
         error_set(error, "%s: its command now gives other weights: train it again", shipped));
    free(a.bytes);
    free(b.bytes);
    return ok;
}

bool training_measure(Results *results, Error *error) {
    Path folder, shipped = paths_shared("assets/evolved.json");
    if (!child_make_folder(&folder, error))
        return false;
    Path made = paths_join(folder.text, "evolved.json");
    double began_s = clock_seconds();
    bool ok =
        run_command(shipped.text, made.text, error) && expect_same(shipped.text, made.text, error);
    if (ok)
        LIST_PUSH(*results,
                  (Result){"training.shipped_weights", "min", (clock_seconds() - began_s) / 60, 60,
                           "an hour", .most_ratio = 1});
    disk_remove(folder.text);
    return ok;
}
