#include "suite.h"

#include "core/file.h"
#include "core/log.h"
#include "drift.h"
#include "platform/clock.h"
#include "platform/libc.h"
#include "round/report.h"
#include "round/settings.h"
#include "trial.h"

#include <string.h>

void suite_check_settings(const Suite *suite, const Program *program) {
    for (int i = 0; i < suite->sets.count; i++) {
        Error error;
        if (!settings_assign(&(SimSettings){0}, suite->sets.items[i], &error))
            options_refuse(program, "%s", error.text);
    }
}

static bool is_wanted(const Suite *suite, const char *name) {
    return !suite->filter || strstr(name, suite->filter) || fnmatch(suite->filter, name, 0) == 0;
}

static void add_case(Suite *suite, TestCase test) {
    static const char *const MARKS[] = {"ok   ", "FAIL ", "ERROR"};
    test.name = arena_text(&suite->texts, test.name);
    test.file = arena_text(&suite->texts, test.file);
    test.detail = arena_text(&suite->texts, test.detail);
    LIST_PUSH(suite->cases, test);
    if (test.verdict != VERDICT_PASSED || !suite->quiet)
        printf("%s %s\n", MARKS[test.verdict], test.name);
    if (test.verdict == VERDICT_ERROR) {
        fflush(stdout);
        log_line("%s", test.detail);
    }
    for (const char *line = test.detail; test.verdict == VERDICT_FAILED && *line;
         line += strcspn(line, "\n") + 1)
        printf("      %.*s\n", (int)strcspn(line, "\n"), line);
}

static bool path_in(const char *folder, const char *name, const char *extension, Path *path,
                    Error *error) {
    *path = paths_format("%s/%s%s", folder, name, extension);
    return file_make_folder(paths_beside(path->text, "").text, error);
}

static void write_for_shell(FILE *file, const char *word) {
    if (word[strspn(word,
                    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._@+-")] ==
        '\0') {
        fputs(word, file);
        return;
    }
    fputc('\'', file);
    for (; *word; word++)
        fputs(*word == '\'' ? "'\\''" : (char[]){*word, '\0'}, file);
    fputc('\'', file);
}

// The round is the same every time, so it is only recorded once it has failed.
static void leave_replay(const Suite *suite, TrialPlan plan, const char *name, const char *text,
                         FILE *detail) {
    Path replay, scenario, real;
    Error error;
    TrialResult again = {0};
    plan.replay = replay.text;
    plan.trace = NULL;
    bool ok =
        path_in(suite->out, name, ".replay", &replay, &error) && trial_run(&plan, &again, &error);
    LIST_FREE(again.failures);
    if (ok && text) {
        ok = path_in(suite->out, name, ".json", &scenario, &error) &&
             file_write(scenario.text, text, strlen(text), &error);
        fprintf(detail, "as a scenario: %s\n", scenario.text);
    }
    if (!ok) {
        fprintf(detail, "no replay: %s\n", error.text);
        return;
    }
    Path game = paths_shared("../../bin/korokoro");
    fputs("watch it: ", detail);
    write_for_shell(detail, paths_resolve(game.text, &real) ? real.text : "korokoro");
    fputs(" --inspect --replay ", detail);
    write_for_shell(detail, paths_resolved(replay.text).text);
    fputc('\n', detail);
}

static void report_drift(Suite *suite, const char *name, FILE *trace) {
    Path path = paths_format("%s/%s.trace", suite->baseline, name);
    FILE *baseline = fopen(path.text, "rb");
    if (!baseline) {
        printf("      not in the baseline\n");
        return;
    }
    rewind(trace);
    Drift drift;
    Error error;
    if (!drift_measure((FILE *[]){trace, baseline}, (const char *[]){name, path.text}, 0, &drift,
                       &error)) {
        add_case(suite, (TestCase){name, path.text, error.text, VERDICT_ERROR, 0});
    } else if (drift.first.tick) {
        drift_print(&drift, "      drift: ");
        suite->drifted++;
    }
    fclose(baseline);
}

static bool run_checked(const Suite *suite, const TrialPlan *plan, TrialResult *result,
                        Error *error) {
    if (!trial_run(plan, result, error))
        return false;
    TrialResult again = {.hash = result->hash};
    bool ok = !suite->twice || trial_run(plan, &again, error);
    LIST_FREE(again.failures);
    if (ok && again.hash != result->hash)
        LIST_PUSH(result->failures,
                  (Error){"invariant: two runs of the same round end with different hashes"});
    return ok;
}

static void run_trial(Suite *suite, TrialPlan plan, const char *name, const char *text) {
    double began_s = clock_seconds();
    Error error = {"no temporary file could be made for the trace: check TMPDIR"};
    Path saved = {{0}};
    TrialResult result = {0};
    if (suite->baseline)
        plan.trace = tmpfile();
    else if (suite->save_baseline && path_in(suite->save_baseline, name, ".trace", &saved, &error))
        plan.trace = file_create(saved.text, &error);
    bool ran = (plan.trace || !(suite->baseline || suite->save_baseline)) &&
               run_checked(suite, &plan, &result, &error);
    if (suite->save_baseline)
        ran &= file_finish(plan.trace, saved.text, &error);

    char *detail = NULL;
    size_t detail_size;
    FILE *stream = open_memstream(&detail, &detail_size);
    LIST_EACH (failure, result.failures)
        fprintf(stream, "%s\n", failure->text);
    if (ran && result.failures.count > 0)
        leave_replay(suite, plan, name, text, stream);
    fclose(stream);
    TestOutcome verdict = !ran                    ? VERDICT_ERROR
                          : result.failures.count ? VERDICT_FAILED
                                                  : VERDICT_PASSED;
    add_case(suite, (TestCase){name, plan.scenario->document.path, ran ? detail : error.text,
                               verdict, clock_seconds() - began_s});
    free(detail);
    LIST_FREE(result.failures);
    if (suite->baseline && plan.trace) {
        if (ran)
            report_drift(suite, name, plan.trace);
        fclose(plan.trace);
    }
}

void suite_run(Suite *suite, const char *name, const char *path, const char *text) {
    Scenario scenario;
    Error error;
    bool loaded = scenario_load(&scenario, path, text, &error);
    if (!loaded && is_wanted(suite, name))
        add_case(suite, (TestCase){name, path, error.text, VERDICT_ERROR, 0});
    for (int i = 0; loaded && (i == 0 || i < scenario.diameters.count); i++) {
        double diameter_m = scenario.diameters.count ? scenario.diameters.items[i] : 0;
        Path sized =
            diameter_m > 0 ? paths_format("%s@%gm", name, diameter_m) : paths_format("%s", name);
        if (is_wanted(suite, sized.text))
            run_trial(
                suite,
                (TrialPlan){.scenario = &scenario, .diameter_m = diameter_m, .sets = &suite->sets},
                sized.text, text);
    }
    scenario_destroy(&scenario);
}

int suite_finish(Suite *suite) {
    int counts[VERDICT_COUNT] = {0};
    LIST_EACH (test, suite->cases)
        counts[test->verdict]++;
    printf("Bullet %s, %s\n", physics_version(), report_compiler());
    if (suite->baseline)
        printf("%d drifted from the baseline\n", suite->drifted);
    printf("%d passed, %d failed\n", counts[VERDICT_PASSED],
           counts[VERDICT_FAILED] + counts[VERDICT_ERROR]);
    fflush(stdout);

    int status = counts[VERDICT_ERROR]    ? EXIT_BAD_INPUT
                 : counts[VERDICT_FAILED] ? EXIT_CHECK_FAILED
                                          : EXIT_SUCCESS;
    Error error;
    if (suite->cases.count == 0) {
        log_line("no scenario was run: check the paths and --filter");
        status = EXIT_BAD_INPUT;
    }
    if (suite->junit && !junit_write(suite->junit, &suite->cases, &error))
        status = error_report(&error, EXIT_BAD_INPUT);
    LIST_FREE(suite->cases);
    arena_destroy(&suite->texts);
    return status;
}
