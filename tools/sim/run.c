// korokoro-sim LEVEL: one round, from an input file, the bot or a replay.
#include "commands.h"
#include "round/input_file.h"
#include "round/report.h"
#include "round/saved_round.h"
#include "sim/outcome.h"

static void print_report(const Round *round, bool as_json) {
    const Sim *sim = round->sim;
    if (!as_json) {
        printf("%s after %.2f s: %.4f m across, %d picked up, %d left\n",
               report_outcome(sim->outcome), sim_seconds(sim), sim->balls[0].diameter_m,
               sim->balls[0].picked_count, sim->props_left);
        printf("Bullet %s, %s\n", physics_version(), report_compiler());
        return;
    }
    JsonWriter writer = {.file = stdout};
    writer_begin_object(&writer, NULL);
    report_write_round(&writer, round);
    writer_end_object(&writer);
}

static bool save(const Sim *sim, const char *path, Error *error) {
    FileData data = saved_round_write(sim);
    bool is_saved = file_write(path, data.bytes, data.size, error);
    free(data.bytes);
    return is_saved;
}

int run_main(int argc, char **argv) {
    RoundOptions plan = {.seed = -1};
    const char *input = NULL;
    double seconds = 3600;
    bool as_json = false;
    const Option options[] = {
        {"input", "FILE", "what the player does (nothing)", .text = &input},
        {"seconds", "N", "stop after N simulated seconds (3600)", .number = &seconds, .max = 1e7},
        {"save", "FILE", "save the round where it stops, for --resume",
         .text = &plan.callers_output, .path = OPTION_PATH},
        {"json", NULL, "print the report as JSON", .flag = &as_json},
        ROUND_OPTIONS(plan),
    };
    const Program program = {
        .name = "korokoro-sim",
        .usage = "LEVEL [OPTIONS]",
        .summary = "Runs a level with no window, as fast as it goes.\n\nOther commands, "
                   "each with its own --help:\n"
                   "  korokoro-sim test PATH...   run scenarios\n"
                   "  korokoro-sim sweep          check the invariants in random rooms\n"
                   "  korokoro-sim diff A B       find where two traces part\n"
                   "  korokoro-sim settings       list what --set can change",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 0,
        .max_arguments = 1};
    plan.level = options_parse(&program, argc, argv) ? argv[1] : NULL;
    if (!plan.level && !plan.replay)
        options_refuse(&program, "name a level");
    if (input && (plan.replay || plan.bot || plan.skill))
        options_refuse(&program, "give only one of --input, --bot and --replay");

    if (plan.callers_output && plan.party)
        options_refuse(&program, "a saved round is for one ball: give --save without --party");
    plan.callers_input = input;

    Error error;
    Script script = {0};
    Round round = {0};
    bool ok = (!input || script_load(&script, input, &error)) && round_open(&round, &plan, &error);
    while (ok && !round_has_ended(&round) && round.sim->tick < llround(seconds * SIM_TICK_HZ))
        round_step(&round, script_input(&script, round.sim->tick));
    ok = ok && (!plan.callers_output || save(round.sim, plan.callers_output, &error));
    if (ok)
        print_report(&round, as_json);
    int status = round.diverged_at ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
    ok &= round_close(&round, &error);
    script_destroy(&script);
    return ok ? status : error_report(&error, EXIT_BAD_INPUT);
}
