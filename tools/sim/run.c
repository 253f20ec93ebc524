// korokoro-sim LEVEL: a round from an input file, the bot or a replay, or one for each --vary. Each
// is played through libkorokoro-sim's own calls.
#include "commands.h"
#include "core/log.h"
#include "core/parallel.h"
#include "korokoro_sim.h"
#include "library/options.h"
#include "platform/libc.h"
#include "round/report.h"
#include "vary.h"

enum { TICKS_AT_ONCE = 10 * KOROKORO_SIM_HZ };

typedef LIST(const char *) OptionTexts;

// What a round has to say, kept until those before it have said theirs.
typedef struct {
    FileData output, warnings;
    Error error;
    int status;
} RunOutput;

typedef struct {
    RoundOptions plan;
    OptionList vary;
    double seconds;
    bool as_json;
    RunOutput *outputs;
    int status;
} Runner;

static void add_text(OptionTexts *texts, Arena *arena, const char *name, const char *value) {
    size_t size = strlen(name) + strlen(value) + 2;
    char *text = arena_alloc(arena, size, 1);
    snprintf(text, size, "%s=%s", name, value);
    LIST_PUSH(*texts, text);
}

// The command line again, as korokoro_sim_open takes it. Each varied round has its own files.
static OptionTexts options_for(const Runner *runner, const Variation *variation, Arena *arena) {
    RoundOptions plan = runner->plan;
    const char **outputs[] = {&plan.trace, &plan.record, &plan.profile, &plan.callers_output};
    for (int i = 0; i < COUNT_OF(outputs) && variation->count > 0; i++) {
        if (*outputs[i])
            *outputs[i] = arena_text(arena, vary_path(*outputs[i], variation->label).text);
    }
    OptionTexts texts = {0};
    const Option options[] = {LIBRARY_OPTIONS(plan)};
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (option->text && *option->text)
            add_text(&texts, arena, option->name, *option->text);
        if (option->flag && *option->flag)
            add_text(&texts, arena, option->name, "yes");
        if (option->integer && *option->integer >= option->min)
            add_text(&texts, arena, option->name, paths_format("%d", *option->integer).text);
        if (option->number && *option->number >= option->min)
            add_text(&texts, arena, option->name, paths_format("%.17g", *option->number).text);
        for (int i = 0; option->list && i < option->list->count; i++)
            add_text(&texts, arena, option->name, option->list->items[i]);
    }
    for (int i = 0; i < variation->count; i++) {
        const char *assignment = variation->assignments[i];
        bool is_seed = vary_seed(assignment) >= 0;
        add_text(&texts, arena, is_seed ? "seed" : "set",
                 is_seed ? strchr(assignment, '=') + 1 : assignment);
    }
    LIST_PUSH(texts, NULL);
    return texts;
}

static bool write_result(const Runner *runner, KorokoroSim *sim, const Variation *variation,
                         const char *outcome, FILE *out) {
    if (!runner->as_json) {
        fprintf(out, "%s%s%s after %.2f s: %.4f m across, %.0f picked up, %.0f left\n",
                variation->label, variation->count ? ": " : "", outcome,
                korokoro_sim_measure(sim, "round.seconds"),
                korokoro_sim_measure(sim, "ball.diameter"),
                korokoro_sim_measure(sim, "ball.picked"), korokoro_sim_measure(sim, "props.left"));
        return true;
    }
    const char *report = korokoro_sim_report(sim);
    if (!report)
        return false;
    JsonWriter writer = {.file = out};
    writer_begin_object(&writer, NULL);
    vary_write(&writer, variation);
    fprintf(out, "%s%s", variation->count ? "," : "", report + 1);
    return true;
}

static bool play(const Runner *runner, KorokoroSim *sim, KorokoroSimState *state, FILE *warnings) {
    double last_tick = round(runner->seconds * KOROKORO_SIM_HZ);
    while (korokoro_sim_state(sim, state)) {
        if (state->has_ended || state->tick >= last_tick)
            return true;
        if (korokoro_sim_step(sim, (int)fmin(last_tick - state->tick, TICKS_AT_ONCE)) < 0)
            break;
        fputs(korokoro_sim_warnings(), warnings);
    }
    return false;
}

static void run_round(void *context, int index) {
    const Runner *runner = context;
    RunOutput *result = &runner->outputs[index];
    FILE *out = open_memstream(&result->output.bytes, &result->output.size);
    FILE *warnings = runner->vary.count
                         ? open_memstream(&result->warnings.bytes, &result->warnings.size)
                         : stderr;
    Variation variation = vary_at(&runner->vary, index);
    Arena arena = {0};
    OptionTexts options = options_for(runner, &variation, &arena);
    KorokoroSim *sim = korokoro_sim_open(runner->plan.level, options.items);
    fputs(korokoro_sim_warnings(), warnings);
    KorokoroSimState state;
    bool ok = sim && play(runner, sim, &state, warnings) &&
              write_result(runner, sim, &variation, state.outcome, out);
    error_set(&result->error, "%s", korokoro_sim_error());
    if (!korokoro_sim_close(sim) && ok)
        ok = error_set(&result->error, "%s", korokoro_sim_error());
    result->status = !ok ? EXIT_BAD_INPUT : state.diverged_at ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
    fclose(out);
    if (warnings != stderr)
        fclose(warnings);
    LIST_FREE(options);
    arena_destroy(&arena);
}

// A level's warnings are the same in every round, and are shown once.
static bool print_round(void *context, int index) {
    Runner *runner = context;
    const RunOutput *result = &runner->outputs[index];
    if (runner->status == EXIT_BAD_INPUT)
        return false;
    const char *warnings = result->warnings.bytes;
    if (warnings && (index == 0 || strcmp(warnings, result[-1].warnings.bytes) != 0))
        fputs(warnings, stderr);
    if (runner->as_json && runner->vary.count && result->output.size)
        fputc(index ? ',' : '[', stdout);
    fputs(result->output.bytes, stdout);
    fflush(stdout);
    runner->status = result->status > runner->status ? result->status : runner->status;
    if (result->status == EXIT_BAD_INPUT)
        log_line("%s", result->error.text);
    return result->status != EXIT_BAD_INPUT;
}

int run_main(int argc, char **argv) {
    Runner runner = {.plan.seed = -1, .seconds = 3600};
    int threads = 0;
    const Option options[] = {
        {"seconds", "N", "stop after N simulated seconds (3600)", .number = &runner.seconds,
         .max = 1e7},
        {"json", NULL, "print the report as JSON; with --vary, a list of them",
         .flag = &runner.as_json},
        VARY_OPTION(runner.vary),
        JOBS_OPTION(threads),
        LIBRARY_OPTIONS(runner.plan),
    };
    const Program program = {
        .name = "korokoro-sim",
        .usage = "LEVEL [OPTIONS]",
        .summary = "Runs a level with no window, as fast as it goes.\n\nOther commands, "
                   "each with its own --help:\n"
                   "  korokoro-sim test PATH...   run scenarios\n"
                   "  korokoro-sim sweep          check the invariants in random rooms\n"
                   "  korokoro-sim diff A B       find where two traces part\n"
                   "  korokoro-sim plot TRACE...  draw traces as SVG\n"
                   "  korokoro-sim train          evolve a player\n"
                   "  korokoro-sim settings       list what --set can change",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 0,
        .max_arguments = 1};
    runner.plan.level = options_parse(&program, argc, argv) ? argv[1] : NULL;
    Error error;
    if (!library_options_agree(&runner.plan, &error))
        options_refuse(&program, "%s", error.text);
    int count = vary_count(&runner.vary, &program);

    runner.outputs = memory_zeroed((size_t)count, sizeof *runner.outputs);
    parallel_run(&(ParallelJob){count, threads, &runner, run_round, print_round});
    if (runner.as_json && runner.vary.count && runner.outputs[0].output.size)
        puts("]");
    else if (!runner.as_json && runner.status != EXIT_BAD_INPUT)
        printf("Bullet %s, %s\n", physics_version(), report_compiler());
    for (int i = 0; i < count; i++) {
        free(runner.outputs[i].output.bytes);
        free(runner.outputs[i].warnings.bytes);
    }
    free(runner.outputs);
    return runner.status;
}
