#include "suite.h"

#include "case_run.h"
#include "core/log.h"
#include "core/parallel.h"
#include "platform/libc.h"
#include "round/report.h"
#include "round/settings.h"

enum { MOST_WAITING = 256 }; // a sweep's rooms would not all fit in memory

typedef struct {
    Suite *suite;
    LIST(CasePlan) plans;
    TestCase *cases;
} CaseBatch;

void suite_check_settings(const OptionList *sets, const Program *program) {
    for (int i = 0; i < sets->count; i++) {
        Error error;
        if (!settings_assign(&(SimSettings){0}, sets->items[i], &error))
            options_refuse(program, "%s", error.text);
    }
}

Suite suite_begin(const SuiteOptions *options, const Program *program) {
    suite_check_settings(&options->sets, program);
    return (Suite){*options, vary_count(&options->vary, program),
                   .waiting = memory_zeroed(MOST_WAITING, sizeof(SuiteEntry))};
}

static void load_entry(void *entries, int index) {
    SuiteEntry *entry = (SuiteEntry *)entries + index;
    entry->is_loaded =
        scenario_load(&entry->scenario, entry->path.text, entry->text, &entry->error);
}

static bool is_wanted(const SuiteOptions *options, const char *name) {
    return !options->filter || strstr(name, options->filter) ||
           fnmatch(options->filter, name, 0) == 0;
}

static void plan_entry(CaseBatch *batch, const SuiteEntry *entry) {
    const Suite *suite = batch->suite;
    int sizes = entry->is_loaded ? entry->scenario.diameters.count : 0;
    for (int size = 0; size == 0 || size < sizes; size++) {
        CasePlan plan = {&suite->options, entry,
                         .diameter_m = sizes ? entry->scenario.diameters.items[size] : 0};
        if (!is_wanted(&suite->options, case_plain_name(&plan).text))
            continue;
        for (; plan.variation < (entry->is_loaded ? suite->variations : 1); plan.variation++)
            LIST_PUSH(batch->plans, plan);
    }
}

static void run_case(void *context, int index) {
    CaseBatch *batch = context;
    case_run(&batch->plans.items[index], &batch->cases[index]);
}

static void print_lines(const char *lines, const char *prefix) {
    for (const char *line = lines; line && *line; line += strcspn(line, "\n") + 1)
        printf("      %s%.*s\n", prefix, (int)strcspn(line, "\n"), line);
}

// A sweep is run for its numbers, so those are shown even where it passes.
static void print_case(const SuiteOptions *options, const TestCase *test) {
    static const char *const MARKS[] = {"ok    ", "FAIL  ", "ERROR "};
    if (test->verdict == VERDICT_PASSED && options->quiet)
        return;
    printf("%s%s\n", options->lists && !test->verdict ? "" : MARKS[test->verdict], test->name);
    for (int i = 0; i < test->reading_count && options->vary.count > 0; i++) {
        const Reading *reading = &test->readings[i];
        if (reading->met)
            printf("      expect[%d] %s: %s at tick %d\n", reading->entry, reading->name,
                   reading->wording.text, reading->tick);
    }
    if (test->verdict != VERDICT_ERROR)
        print_lines(test->detail, "");
    print_lines(test->baseline == BASELINE_MISSING ? "not in the baseline\n" : NULL, "");
    print_lines(test->drift_text, "drift: ");
}

static bool finish_case(void *context, int index) {
    CaseBatch *batch = context;
    Suite *suite = batch->suite;
    const TestCase *test = &batch->cases[index];
    LIST_PUSH(suite->cases, *test);
    if (!suite->options.as_json)
        print_case(&suite->options, test);
    fflush(stdout);
    if (test->verdict == VERDICT_ERROR)
        log_line("%s", test->detail);
    suite->has_stopped |= suite->options.fails_fast && test->verdict != VERDICT_PASSED;
    return !suite->has_stopped;
}

static void run_waiting(Suite *suite, bool is_last) {
    int threads = suite->options.threads;
    CaseBatch batch = {.suite = suite};
    parallel_run(&(ParallelJob){suite->waiting_count, threads, suite->waiting, load_entry, NULL});
    for (int i = 0; i < suite->waiting_count; i++)
        plan_entry(&batch, &suite->waiting[i]);
    if (is_last && suite->cases.count == 0 && batch.plans.count == 1)
        batch.plans.items[0].is_only = true;
    batch.cases = memory_zeroed((size_t)batch.plans.count, sizeof *batch.cases);
    parallel_run(&(ParallelJob){batch.plans.count, threads, &batch, run_case, finish_case});
    for (int i = 0; i < suite->waiting_count; i++) {
        scenario_destroy(&suite->waiting[i].scenario);
        free(suite->waiting[i].text);
    }
    suite->waiting_count = 0;
    free(batch.cases);
    LIST_FREE(batch.plans);
}

void suite_add(Suite *suite, const char *name, const char *path, char *text) {
    if (suite->waiting_count == MOST_WAITING)
        run_waiting(suite, false);
    if (suite->has_stopped)
        free(text);
    else
        suite->waiting[suite->waiting_count++] =
            (SuiteEntry){paths_format("%s", name), paths_format("%s", path), .text = text};
}

static void print_totals(const Suite *suite) {
    int passed = test_cases_count(&suite->cases, VERDICT_PASSED);
    printf("Bullet %s, %s\n", physics_version(), report_compiler());
    if (suite->options.baseline)
        printf("%d drifted from the baseline\n", test_cases_drifted(&suite->cases));
    printf("%d passed, %d failed\n", passed, suite->cases.count - passed);
}

static void print_names_as_json(const TestCases *cases) {
    JsonWriter writer = {.file = stdout};
    writer_begin_list(&writer, NULL);
    LIST_EACH (test, *cases)
        writer_text(&writer, NULL, test->name);
    writer_end_list(&writer);
}

int suite_finish(Suite *suite) {
    const SuiteOptions *options = &suite->options;
    run_waiting(suite, true);
    if (options->as_json)
        (options->lists ? print_names_as_json : test_cases_print_json)(&suite->cases);
    else if (!options->lists)
        print_totals(suite);
    fflush(stdout);

    int status = test_cases_count(&suite->cases, VERDICT_ERROR)    ? EXIT_BAD_INPUT
                 : test_cases_count(&suite->cases, VERDICT_FAILED) ? EXIT_CHECK_FAILED
                                                                   : EXIT_SUCCESS;
    Error error;
    if (suite->cases.count == 0) {
        log_line("no scenario was run: check the paths and --filter");
        status = EXIT_BAD_INPUT;
    }
    if (options->junit && !options->lists &&
        !test_cases_write_junit(&suite->cases, options->junit, &error))
        status = error_report(&error, EXIT_BAD_INPUT);
    LIST_EACH (test, suite->cases)
        arena_destroy(&test->arena);
    LIST_FREE(suite->cases);
    free(suite->waiting);
    return status;
}
