#include "case_run.h"

#include "core/file.h"
#include "platform/clock.h"
#include "platform/libc.h"
#include "shell_word.h"

Path case_plain_name(const CasePlan *plan) {
    const char *name = plan->entry->name.text;
    return plan->diameter_m > 0 ? paths_format("%s@%gm", name, plan->diameter_m)
                                : paths_format("%s", name);
}

static bool path_in(const char *folder, const char *name, const char *extension, Path *path,
                    Error *error) {
    *path = paths_format("%s/%s%s", folder, name, extension);
    return file_make_folder(paths_beside(path->text, "").text, error);
}

static bool open_asked_trace(const CasePlan *plan, const char *name, Trace *trace, Error *error) {
    const char *asked = plan->options->trace;
    if (!asked)
        return true;
    Path path = plan->is_only ? paths_format("%s", asked) : vary_path(asked, name);
    bool is_folder = file_is_folder(asked) || paths_has_extension(asked, "/");
    return (!is_folder || path_in(asked, name, ".trace", &path, error)) &&
           file_spares(path.text, plan->entry->path.text, error) &&
           level_spares(plan->entry->scenario.level, path.text, error) &&
           trace_open(trace, path.text, true, error);
}

static bool open_baseline_trace(const SuiteOptions *options, const char *name, Trace *trace,
                                Error *error) {
    Path path;
    if (options->save_baseline)
        return path_in(options->save_baseline, name, ".trace", &path, error) &&
               trace_open(trace, path.text, true, error);
    *trace = (Trace){.file = options->baseline ? tmpfile() : NULL, .with_bodies = true};
    return trace->file || !options->baseline ||
           error_set(error, "no temporary file could be made for the trace: check TMPDIR");
}

// A varied round is compared with the same one where the baseline has it, or else with the plain.
static bool measure_drift(const CasePlan *plan, FILE *trace, TestCase *test, Error *error) {
    Path path = paths_format("%s/%s.trace", plan->options->baseline, test->name);
    if (!file_exists(path.text))
        path = paths_format("%s/%s.trace", plan->options->baseline, case_plain_name(plan).text);
    FILE *baseline = fopen(path.text, "rb");
    test->baseline = BASELINE_MISSING;
    if (!baseline)
        return true;
    rewind(trace);
    Drift drift;
    bool ok = drift_measure((FILE *[]){trace, baseline}, (const char *[]){test->name, path.text},
                            plan->options->tolerance, &drift, error);
    fclose(baseline);
    test->baseline = ok && drift.first.tick ? BASELINE_DRIFTED : BASELINE_SAME;
    if (test->baseline == BASELINE_DRIFTED) {
        test->drift = arena_copy(&test->arena, &drift, 1, sizeof drift);
        char *text = drift_describe(&drift);
        test->drift_text = arena_text(&test->arena, text);
        free(text);
    }
    return ok;
}

static bool check_twice(TrialPlan trial, TrialResult *result, Error *error) {
    TrialResult again = {0};
    trial.trace_count = 0;
    bool ok = trial_run(&trial, &again, error);
    if (ok && again.hash != result->hash)
        LIST_PUSH(result->failures,
                  (Error){"invariant: two runs of the same round end with different hashes"});
    trial_result_destroy(&again);
    return ok;
}

static bool run_traced(const CasePlan *plan, TrialPlan trial, TestCase *test, TrialResult *result,
                       Error *error) {
    const SuiteOptions *options = plan->options;
    Trace traces[2] = {0};
    trial.traces = traces;
    trial.trace_count = COUNT_OF(traces);
    bool ok = open_baseline_trace(options, test->name, &traces[0], error) &&
              open_asked_trace(plan, test->name, &traces[1], error) &&
              trial_run(&trial, result, error) &&
              (!options->twice || check_twice(trial, result, error)) &&
              (!options->baseline || measure_drift(plan, traces[0].file, test, error));
    for (int i = 0; i < COUNT_OF(traces); i++)
        ok = trace_close(&traces[i], ok ? error : &(Error){0}) && ok;
    return ok;
}

static void say_how_to_watch(const char *replay, FILE *detail) {
    Path game = paths_program("korokoro"), real;
    fputs("watch it: ", detail);
    shell_word_write(detail, paths_resolve(game.text, &real) ? real.text : "korokoro");
    fputs(" --inspect --replay ", detail);
    shell_word_write(detail, paths_resolved(replay).text);
    fputc('\n', detail);
}

// The round is the same every time, so it is only recorded and plotted once that is wanted.
static bool leave_files(const CasePlan *plan, TrialPlan trial, TestCase *test, FILE *detail,
                        Error *error) {
    const char *out = plan->options->out, *text = plan->entry->text;
    Path replay, plot = paths_format("%s/%s.svg", out, test->name);
    Graph graph = {.title = test->name, .across = "seconds"};
    TrialResult again = {0};
    trial.replay = replay.text;
    trial.graph = &graph;
    bool ok = path_in(out, test->name, ".replay", &replay, error) &&
              trial_run(&trial, &again, error) &&
              (graph.panels.count == 0 || graph_save(&graph, plot.text, error));
    if (ok && text) {
        Path scenario = paths_format("%s/%s.json", out, test->name);
        ok = file_write(scenario.text, text, strlen(text), error);
        fprintf(detail, "as a scenario: %s\n", scenario.text);
    }
    if (ok && graph.panels.count > 0) {
        test->plot = arena_text(&test->arena, plot.text);
        fprintf(detail, "plot: %s\n", plot.text);
    }
    if (ok) {
        test->replay = arena_text(&test->arena, replay.text);
        say_how_to_watch(replay.text, detail);
    }
    graph_destroy(&graph);
    trial_result_destroy(&again);
    return ok;
}

static void keep_result(const CasePlan *plan, TrialPlan trial, const TrialResult *result,
                        TestCase *test) {
    Reading *readings = arena_copy(&test->arena, result->readings.items,
                                   (size_t)result->readings.count, sizeof *readings);
    for (int i = 0; i < result->readings.count; i++)
        readings[i].name = arena_text(&test->arena, readings[i].name);
    test->readings = readings;
    test->reading_count = result->readings.count;
    test->verdict = result->failures.count ? VERDICT_FAILED : VERDICT_PASSED;

    FileData text = {0};
    FILE *detail = open_memstream(&text.bytes, &text.size);
    LIST_EACH (failure, result->failures)
        fprintf(detail, "%s\n", failure->text);
    Error error;
    if ((test->verdict == VERDICT_FAILED || plan->options->watches) &&
        !leave_files(plan, trial, test, detail, &error))
        fprintf(detail, "no replay: %s\n", error.text);
    fclose(detail);
    test->detail = arena_text(&test->arena, text.bytes);
    free(text.bytes);
}

void case_run(const CasePlan *plan, TestCase *test) {
    const SuiteOptions *options = plan->options;
    const SuiteEntry *entry = plan->entry;
    double began_s = clock_seconds();
    Variation variation =
        entry->is_loaded ? vary_at(&options->vary, plan->variation) : (Variation){0};
    *test = (TestCase){.detail = ""};
    test->name = arena_text(&test->arena, paths_format("%s%s%s", case_plain_name(plan).text,
                                                       variation.count ? "," : "", variation.label)
                                              .text);
    test->file = arena_text(&test->arena, entry->path.text);
    if (variation.count > 0)
        test->variation = arena_copy(&test->arena, &variation, 1, sizeof variation);
    if (entry->is_loaded && options->lists)
        return;

    TrialPlan trial = {&entry->scenario, plan->diameter_m, options->seed, &options->sets,
                       .variation = &variation};
    TrialResult result = {0};
    Error error = entry->error;
    if (entry->is_loaded && run_traced(plan, trial, test, &result, &error)) {
        keep_result(plan, trial, &result, test);
    } else {
        test->verdict = VERDICT_ERROR;
        test->detail = arena_text(&test->arena, error.text);
    }
    trial_result_destroy(&result);
    test->seconds = clock_seconds() - began_s;
}
