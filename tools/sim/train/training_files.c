#include "training_files.h"

#include "core/file.h"
#include "core/hash.h"
#include "graph.h"
#include "platform/disk.h"
#include "platform/libc.h"

#include <errno.h>
#include <inttypes.h>

typedef void WriteFields(JsonWriter *writer, const TrainingFiles *files,
                         const Evolution *evolution);

TrainingFiles training_files_for(const char *weights_path, const char *command) {
    int stem = (int)strlen(weights_path) - (paths_has_extension(weights_path, ".json") ? 5 : 0);
    return (TrainingFiles){paths_format("%s", weights_path),
                           paths_format("%.*s.checkpoint.json", stem, weights_path),
                           paths_format("%.*s.svg", stem, weights_path), command};
}

// So that a level that has been edited since is noticed.
static Path levels_fingerprint(const TrainingPlan *plan) {
    uint64_t hash = HASH_START;
    LIST_EACH (course, plan->levels)
        hash = hash_bytes(hash, &course->level->fingerprint, sizeof course->level->fingerprint);
    return paths_format("%016" PRIx64, hash);
}

static void write_weights(JsonWriter *writer, const TrainingFiles *files,
                          const Evolution *evolution) {
    writer_integer(writer, "format", NETWORK_FORMAT);
    writer_text(writer, "command",
                paths_format("%s --generations %d", files->command, evolution->history.count).text);
    network_write_layers(&evolution->player, writer);
    writer_numbers(writer, "weights", evolution->player.weights, evolution->player.weight_count);
}

static void write_checkpoint(JsonWriter *writer, const TrainingFiles *files,
                             const Evolution *evolution) {
    writer_integer(writer, "format", TRAINING_CHECKPOINT_FORMAT);
    writer_text(writer, "command", files->command);
    writer_text(writer, "levels", levels_fingerprint(&evolution->plan).text);
    writer_begin_list(writer, "history");
    LIST_EACH (generation, evolution->history)
        writer_numbers(
            writer, NULL,
            (float[]){(float)generation->best, (float)generation->mean, (float)generation->trial},
            3);
    writer_end_list(writer);
    int count = evolution->player.weight_count;
    writer_begin_list(writer, "parents");
    for (int i = 0; i < evolution_parent_count(&evolution->plan); i++)
        writer_numbers(writer, NULL, evolution->parents + (ptrdiff_t)i * count, count);
    writer_end_list(writer);
}

static bool save_json(const char *path, WriteFields *write, const TrainingFiles *files,
                      const Evolution *evolution, Error *error) {
    FileData data = {0};
    JsonWriter writer = {.file = open_memstream(&data.bytes, &data.size)};
    writer_begin_object(&writer, NULL);
    write(&writer, files, evolution);
    writer_end_object(&writer);
    fclose(writer.file);
    bool ok = disk_save(path, data.bytes, data.size) ||
              error_set(error, "%s: cannot write it (%s): give another -o", path, strerror(errno));
    free(data.bytes);
    return ok;
}

static bool save_plot(const char *path, const Evolution *evolution, Error *error) {
    GraphLine trial = {.name = "the player"}, best = {.name = "the best of the generation"},
              mean = {.name = "the mean of the generation"};
    for (int i = 0; i < evolution->history.count; i++) {
        const Generation *generation = &evolution->history.items[i];
        LIST_PUSH(trial.points, (GraphPoint){i + 1, generation->trial});
        LIST_PUSH(best.points, (GraphPoint){i + 1, generation->best});
        LIST_PUSH(mean.points, (GraphPoint){i + 1, generation->mean});
    }
    GraphPanel fixed = {.title = "in the trial rooms, which stay the same"},
               fresh = {.title = "in each generation's own rooms"};
    LIST_PUSH(fixed.lines, trial);
    LIST_PUSH(fresh.lines, best);
    LIST_PUSH(fresh.lines, mean);
    Graph graph = {.title = "Fitness: the ball's last diameter over its first",
                   .across = "generation"};
    LIST_PUSH(graph.panels, fixed);
    LIST_PUSH(graph.panels, fresh);
    bool ok = graph_save(&graph, path, error);
    graph_destroy(&graph);
    return ok;
}

bool training_files_save(const TrainingFiles *files, const Evolution *evolution, Error *error) {
    return save_json(files->checkpoint.text, write_checkpoint, files, evolution, error) &&
           save_json(files->weights.text, write_weights, files, evolution, error) &&
           save_plot(files->plot.text, evolution, error);
}

static bool read_checkpoint(Node root, const TrainingFiles *files, Evolution *evolution) {
    if (!node_is_object(root) || !node_has(root, "parents"))
        return node_fail(root, "this is not a training's checkpoint: move it, or give another -o");
    if (!node_expect_format(root, TRAINING_CHECKPOINT_FORMAT))
        return false;
    const char *command = node_text(node_get(root, "command"), "");
    if (strcmp(command, files->command) != 0)
        return node_fail(root,
                         "it is of another training (%.500s): run that to go on with it, or give "
                         "another -o",
                         command);
    if (strcmp(node_text(node_get(root, "levels"), ""),
               levels_fingerprint(&evolution->plan).text) != 0)
        return node_fail(root, "a level has been edited since: give another -o, with --from to "
                               "start from these weights");
    NODE_EACH (entry, node_get(root, "history")) {
        float values[3] = {0};
        node_numbers(entry, (Range){0, 1e9}, 3, values);
        LIST_PUSH(evolution->history, (Generation){values[0], values[1], values[2]});
    }
    Node parents = node_get(root, "parents");
    if (node_count(parents) != evolution_parent_count(&evolution->plan))
        return node_fail(parents, "the checkpoint is damaged: delete it to start again");
    NODE_EACH (parent, parents)
        network_read_weights(&evolution->player, parent,
                             evolution->parents +
                                 (ptrdiff_t)parent.index * evolution->player.weight_count);
    evolution_blend(evolution);
    return node_ok(root);
}

bool training_files_resume(const TrainingFiles *files, Evolution *evolution, Error *error) {
    Document document;
    bool ok = document_open(&document, files->checkpoint.text, error) &&
              read_checkpoint(node_root(&document), files, evolution);
    document_close(&document);
    return ok;
}
