// korokoro-level check: the proof, the faults of placing, and then the bot.
#include "chart.h"
#include "commands.h"
#include "report.h"
#include "sim/missions.h"

// Where there is no score, the bot plays on after the clock has run out, to show by how much it was
// too slow.
static const double OVERTIME = 3, LONGEST_RUN_S = 3600;

typedef struct {
    BatchOptions batch;
    LevelExtras extras;
    const char *output;
    int runs;
    bool as_json, no_bot;
} CheckOptions;

static bool play(Findings *findings, BotBatch batch, int count, Error *error) {
    double clock_s = batch.settings.rules.seconds;
    batch.count = count;
    batch.limit_s =
        clock_s > 0 ? fmax(clock_s, fmin(OVERTIME * clock_s, LONGEST_RUN_S)) : LONGEST_RUN_S;
    batch.keeps_clock = missions_are_scored(findings->sim);
    batch.task = "The bot is playing";
    findings->skill = batch.skill;
    return runs_play(&batch, &findings->runs, error);
}

// Returns the exit status.
static int check(const Level *level, const CheckOptions *request) {
    Error error;
    BotBatch batch = {0};
    Sim *sim = runs_prepare(&batch, level, &request->batch, &error) &&
                       level_spares(level, request->output, &error)
                   ? sim_create(level, &batch.settings, &error)
                   : NULL;
    if (!sim)
        return error_report(&error, EXIT_BAD_INPUT);
    Findings findings = {0};
    findings_gather(&findings, sim);
    if (!request->as_json)
        report_print_proof(&findings);
    bool ok = request->no_bot || !findings_has_goal(&findings) ||
              play(&findings, batch, request->runs, &error);
    if (ok)
        (request->as_json ? report_write_json : report_print_verdict)(&findings);
    fflush(stdout);
    ok = ok && (!request->output || chart_save(&findings, request->output, &error));
    int status = findings_winnable(&findings) ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
    findings_destroy(&findings);
    sim_destroy(sim);
    return ok ? status : error_report(&error, EXIT_BAD_INPUT);
}

int check_main(int argc, char **argv) {
    CheckOptions request = {.batch.seed = 1};
    const Option options[] = {
        {"json", NULL, "print the report as JSON", .flag = &request.as_json},
        {"output", "FILE.png", "draw the ladder and a map", .text = &request.output, .letter = 'o'},
        {"no-bot", NULL, "only the proof and the faults", .flag = &request.no_bot},
        {"skill", "SKILL", "the bot's: " SKILL_NAMES " (expert)", .text = &request.batch.skill},
        {"runs", "N", "rounds for the bot, each on the next seed (1)", .integer = &request.runs,
         .min = 1, .max = 10000},
        BATCH_OPTIONS(request.batch),
        LEVEL_EXTRAS_OPTIONS(request.extras),
    };
    const Program program = {.name = "korokoro-level check",
                             .usage = "LEVEL [OPTIONS]",
                             .summary = "Proves that a level can be won, lists its faults, and has "
                                        "the bot play it.\nExits with 1 where it cannot be won.",
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .min_arguments = 1,
                             .max_arguments = 1};
    options_parse(&program, argc, argv);
    if (request.no_bot && (request.runs || request.batch.skill))
        options_refuse(&program, "--skill and --runs are for the bot: leave out --no-bot");
    request.runs = request.runs ? request.runs : 1;
    request.batch.skill = request.batch.skill ? request.batch.skill : "expert";

    Error error;
    Level *level = level_load_with(argv[1], &request.extras, NULL, &error);
    int status = level ? check(level, &request) : error_report(&error, EXIT_BAD_INPUT);
    level_destroy(level);
    return status;
}
