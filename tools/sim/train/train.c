// korokoro-sim train: evolves a player.
#include "commands.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/log.h"
#include "platform/clock.h"
#include "platform/libc.h"
#include "shell_word.h"
#include "suite.h"
#include "training_files.h"

#include <limits.h>

enum { MOST_SAVED_BREACHES = 20 };

typedef struct {
    Evolution evolution;
    int generations;
    const char *layers, *from, *output, *out;
    Arena texts;
    int breaches;
} Training;

static void note_breach(void *context, const CourseResult *result) {
    Training *training = context;
    if (++training->breaches > MOST_SAVED_BREACHES)
        return;
    size_t size = strlen(result->scenario);
    Path path = paths_format("%s/train-%08x.json", training->out,
                             (unsigned)hash_bytes(HASH_START, result->scenario, size));
    Error error;
    bool is_saved = file_make_folder(training->out, &error) &&
                    file_write(path.text, result->scenario, size, &error);
    printf("FAIL  invariant: %s\n      %s%s\n", result->breach.text,
           is_saved ? "as a scenario: " : "", is_saved ? path.text : error.text);
}

static bool create_player(Training *training, Error *error) {
    NeuralNetwork *player = &training->evolution.player;
    if (training->from)
        return network_load(player, strcasecmp(training->from, "evolved") ? training->from : NULL,
                            error);
    LIST(int) sizes = {0};
    bool ok = true;
    for (const char *at = training->layers; ok && strcmp(training->layers, "0") != 0;) {
        char *end;
        long size = strtol(at, &end, 10);
        ok = size >= 1 && size <= NETWORK_MOST_WEIGHTS && (!*end || *end == ',');
        LIST_PUSH(sizes, (int)size);
        if (!*end)
            break;
        at = end + 1;
    }
    Error reason = {"write the size of each hidden layer, such as 16,8, or 0 for none"};
    ok = (ok && network_create(player, sizes.items, sizes.count, &reason)) ||
         error_set(error, "--layers %.100s: %s", training->layers, reason.text);
    LIST_FREE(sizes);
    return ok;
}

static bool add_level(Training *training, const char *name, Error *error) {
    Level *level = level_load(name, error);
    if (!level)
        return false;
    FileData json = {0};
    JsonWriter writer = {.file = open_memstream(&json.bytes, &json.size)};
    writer_text(&writer, NULL, paths_resolved(level->path).text);
    fclose(writer.file);
    LIST_PUSH(training->evolution.plan.levels,
              (Course){.level = level, .json = arena_text(&training->texts, json.bytes)});
    free(json.bytes);
    return true;
}

static const char *describe(Training *training, char **levels, int count) {
    const TrainingPlan *plan = &training->evolution.plan;
    FileData text = {0};
    FILE *out = open_memstream(&text.bytes, &text.size);
    fputs("korokoro-sim train", out);
    for (int i = 0; i < count; i++) {
        fputc(' ', out);
        shell_word_write(out, levels[i]);
    }
    for (int i = 0; i < plan->sets.count; i++) {
        fputs(" --set ", out);
        shell_word_write(out, plan->sets.items[i]);
    }
    fprintf(out, " --seed %d --population %d --rooms %d --seconds %g %s ", plan->seed,
            plan->population, plan->rooms, plan->seconds, training->from ? "--from" : "--layers");
    shell_word_write(out, training->from ? training->from : training->layers);
    fclose(out);
    const char *command = arena_text(&training->texts, text.bytes);
    free(text.bytes);
    return command;
}

// Weights with no checkpoint beside them may have taken hours, or be another file altogether.
static bool begin_or_resume(Training *training, const TrainingFiles *files, Error *error) {
    Evolution *evolution = &training->evolution;
    if ((double)evolution_parent_count(&evolution->plan) * evolution->player.weight_count >
        TRAINING_MOST_SAVED_WEIGHTS)
        return error_set(error, "a checkpoint would hold over 1,000,000 weights: use smaller "
                                "--layers or a smaller --population");
    evolution_begin(evolution);
    if (!file_exists(files->checkpoint.text)) {
        const char *taken = file_exists(files->weights.text) ? files->weights.text
                            : file_exists(files->plot.text)  ? files->plot.text
                                                             : NULL;
        return taken ? error_set(error,
                                 "%s is there already, with no checkpoint to go on from: give "
                                 "another -o",
                                 taken)
                     : training_files_save(files, evolution, error);
    }
    if (!training_files_resume(files, evolution, error))
        return false;
    printf("Going on from generation %d in %s\n", evolution->history.count, files->checkpoint.text);
    return training_files_save(files, evolution, error);
}

static bool evolve(Training *training, const TrainingFiles *files, Error *error) {
    Evolution *evolution = &training->evolution;
    double began_s = clock_seconds();
    int first = evolution->history.count;
    printf("generation   trial    best    mean   minutes left\n");
    while (evolution->history.count < training->generations) {
        fflush(stdout);
        if (!evolution_step(evolution, error) || !training_files_save(files, evolution, error))
            return false;
        int done = evolution->history.count;
        const Generation *last = &evolution->history.items[done - 1];
        printf("%10d %7.3f %7.3f %7.3f %14.1f\n", done, last->trial, last->best, last->mean,
               (clock_seconds() - began_s) / (done - first) * (training->generations - done) / 60);
    }
    printf("The weights are in %s, and the plot in %s. The invariants broke in %d rounds.\n"
           "watch it: korokoro garden --weights ",
           files->weights.text, files->plot.text, training->breaches);
    shell_word_write(stdout, files->weights.text);
    putchar('\n');
    return true;
}

int train_main(int argc, char **argv) {
    Training training = {.generations = 100, .output = "evolved.json", .out = SUITE_DEFAULT_OUT};
    Evolution *evolution = &training.evolution;
    TrainingPlan *plan = &evolution->plan;
    *evolution = (Evolution){.plan = {.seed = 1, .population = 32, .rooms = 4, .seconds = 30},
                             .on_breach = note_breach,
                             .context = &training};
    const Option options[] = {
        {"output", "FILE", "the weights (evolved.json); a checkpoint and a plot go beside them",
         .text = &training.output, .letter = 'o'},
        {"generations", "N", "stop after this many in all (100)", .integer = &training.generations,
         .min = 1, .max = 1e5},
        {"population", "N", "networks in a generation (32)", .integer = &plan->population, .min = 2,
         .max = 1000},
        {"rooms", "N", "rounds that each of them plays (4)", .integer = &plan->rooms, .min = 1,
         .max = 100},
        {"seconds", "N", "of each round (30)", .number = &plan->seconds, .min = 1, .max = 3600},
        {"layers", "N,N", "sizes of the hidden layers (10)", .text = &training.layers},
        {"from", "FILE", "start from these weights; \"evolved\" is the shipped ones",
         .text = &training.from},
        {"seed", "N", "decides the rooms and the breeding (1)", .integer = &plan->seed,
         .max = INT_MAX},
        {"set", "NAME=VALUE", "override a rule or a tuning number", .list = &plan->sets},
        JOBS_OPTION(evolution->threads),
        {"out", "DIR", "where a broken invariant leaves a scenario (" SUITE_DEFAULT_OUT ")",
         .text = &training.out},
    };
    const Program program = {
        .name = "korokoro-sim train",
        .usage = "[LEVEL...] [OPTIONS]",
        .summary = "Evolves a player in generated rooms, or in the levels that are named. Run it "
                   "again to go on\nfrom its checkpoint. Exits with 1 if an invariant broke.",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 0,
        .max_arguments = 100};
    int count = options_parse(&program, argc, argv);
    if (training.layers && training.from)
        options_refuse(&program, "weights have their own layers: give --from or --layers");
    suite_check_settings(&plan->sets, &program);
    training.layers = training.layers ? training.layers : "10";

    Error error;
    TrainingFiles files = training_files_for(training.output, describe(&training, argv + 1, count));
    bool ok = create_player(&training, &error);
    for (int i = 1; i <= count && ok; i++)
        ok = add_level(&training, argv[i], &error);
    ok = ok && begin_or_resume(&training, &files, &error) && evolve(&training, &files, &error);
    LIST_EACH (course, plan->levels)
        level_destroy((Level *)course->level);
    LIST_FREE(plan->levels);
    evolution_destroy(evolution);
    arena_destroy(&training.texts);
    fflush(stdout);
    return !ok                 ? error_report(&error, EXIT_BAD_INPUT)
           : training.breaches ? EXIT_CHECK_FAILED
                               : EXIT_SUCCESS;
}
