// korokoro-bench: the game's costs, each beside a baseline from the same run.
#include "benchmarks.h"
#include "core/options.h"
#include "physics/physics.h"

#include <stdio.h>
#include <string.h>

// They run in this order. "load" is first because its children inherit this process's peak of
// memory.
static const struct {
    const char *name;
    bool (*measure)(Results *results, Error *error);
} BENCHMARKS[] = {
    {"load", load_measure},         {"tick", tick_measure},         {"attached", attached_measure},
    {"pile", pile_measure},         {"proof", proof_measure},       {"coach", coach_measure},
    {"evolved", evolved_measure},   {"library", library_measure},
#ifndef KOROKORO_SIM_ONLY
    {"link", link_measure},         {"crowd", crowd_measure},       {"starts", starts_measure},
    {"levels", levels_measure},     {"party", party_measure},       {"scale", scale_measure},
    {"props", props_measure},       {"likeness", likeness_measure}, {"encoding", encoding_measure},
    {"waits", waits_measure},       {"edit", edit_measure},         {"world", world_measure},
    {"training", training_measure},
#endif
};

typedef struct {
    char text[512];
} Sentence;

static Sentence with_names(const char *opening) {
    Sentence sentence;
    int length = snprintf(sentence.text, sizeof sentence.text, "%s", opening);
    for (int i = 0; i < COUNT_OF(BENCHMARKS) && length < (int)sizeof sentence.text; i++)
        length += snprintf(sentence.text + length, sizeof sentence.text - (size_t)length, "%s%s",
                           i ? ", " : " ", BENCHMARKS[i].name);
    return sentence;
}

static int index_of(const Program *program, const char *name) {
    for (int i = 0; i < COUNT_OF(BENCHMARKS); i++) {
        if (strcmp(BENCHMARKS[i].name, name) == 0)
            return i;
    }
    options_refuse(program, "no benchmark \"%s\"; %s", name, with_names("choose from").text);
}

int main(int argc, char **argv) {
    if (load_for_parent())
        _Exit(EXIT_SUCCESS);
    bool as_json = false;
    const Option options[] = {{"json", NULL, "print the figures as JSON", .flag = &as_json}};
    Sentence summary = with_names("Measures the game's costs, each beside a baseline.\n"
                                  "With no NAME it runs them all:");
    const Program program = {.name = "korokoro-bench",
                             .usage = "[NAME...] [OPTIONS]",
                             .summary = summary.text,
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .min_arguments = 0,
                             .max_arguments = argc};
    int name_count = options_parse(&program, argc, argv);
    bool named[COUNT_OF(BENCHMARKS)] = {false};
    for (int i = 1; i <= name_count; i++)
        named[index_of(&program, argv[i])] = true;

    Results results = {0};
    Error error;
    bool ok = true;
    for (int i = 0; i < COUNT_OF(BENCHMARKS) && ok; i++) {
        if (named[i] || name_count == 0)
            ok = BENCHMARKS[i].measure(&results, &error);
    }
    if (ok && as_json) {
        results_print_json(&results);
    } else if (ok) {
        printf("Bullet %s\n\n", physics_version());
        results_print_table(&results);
    }
    LIST_FREE(results);
    return ok ? EXIT_SUCCESS : error_report(&error, EXIT_CHECK_FAILED);
}
