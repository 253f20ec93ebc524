// korokoro-level tune: the growth at which the bot takes a given time.
#include "commands.h"
#include "search.h"
#include "wording.h"

typedef struct {
    BatchOptions batch;
    LevelExtras extras;
    double seconds;
    int seeds;
    bool as_json;
} TuneOptions;

static Phrase explain(const TuneSearch *search, const BotBatch *batch, double wanted_s) {
    static const char *const REASONS[] = {
        [SEARCH_UNWINNABLE] = "the proof rejects every one; korokoro-level check says why",
        [SEARCH_ALWAYS_FASTER] = "it is quicker even at the lowest that can be won; set a larger "
                                 "goal, add props, or spread them out",
        [SEARCH_ALWAYS_SLOWER] = "it is slower, or loses, even at the highest that can be won; ask "
                                 "for more time, or set a smaller goal",
        [SEARCH_UNEVEN] = "the times jump past it, as where growth is only just enough; try more "
                          "--seeds, or add props and set a larger goal",
    };
    return phrase("No growth makes the %s bot take about %s: %s", bot_skill_name(batch->skill),
                  phrase_time(wanted_s).text, REASONS[search->end]);
}

static Phrase line_for_file(const TuneSearch *search) {
    return phrase("\"growth\": %g", search->growth);
}

static void print(const TuneSearch *search, const BotBatch *batch, double wanted_s) {
    bool found = search->end == SEARCH_FOUND;
    if (!found)
        phrase_print("", explain(search, batch, wanted_s));
    if (search->growth > 0)
        printf("%s growth %g, %s\n", found ? "At" : "At the nearest,", search->growth,
               wording_runs(&search->runs, batch->skill, batch->settings.rules.seconds).text);
    if (found)
        phrase_print("Put this under \"rules\":\n  ", line_for_file(search));
}

static void write_json(const TuneSearch *search, const BotBatch *batch, double wanted_s) {
    bool found = search->end == SEARCH_FOUND;
    JsonWriter writer = {.file = stdout};
    writer_begin_object(&writer, NULL);
    writer_boolean(&writer, "found", found);
    writer_number(&writer, "growth", found ? search->growth : NAN);
    writer_number(&writer, "nearest_growth", search->growth > 0 ? search->growth : NAN);
    writer_number(&writer, "wanted_seconds", wanted_s);
    writer_text(&writer, found ? "line" : "reason",
                (found ? line_for_file(search) : explain(search, batch, wanted_s)).text);
    runs_write(&writer, &search->runs, batch->skill);
    writer_end_object(&writer);
}

// Returns the exit status.
static int tune(const Level *level, const TuneOptions *request) {
    Error error;
    BotBatch batch = {.count = request->seeds};
    TuneSearch search = {0};
    bool ok = runs_prepare(&batch, level, &request->batch, &error) &&
              search_growth(&search, batch, request->seconds, &error);
    if (ok)
        (request->as_json ? write_json : print)(&search, &batch, request->seconds);
    LIST_FREE(search.runs);
    if (!ok)
        return error_report(&error, EXIT_BAD_INPUT);
    return search.end == SEARCH_FOUND ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

int tune_main(int argc, char **argv) {
    TuneOptions request = {.batch = {.seed = 1, .skill = "novice"}, .seeds = 6};
    const Option options[] = {
        {"seconds", "N", "how long a round should take", .number = &request.seconds, .min = 1,
         .max = 86400},
        {"skill", "SKILL", "the bot's: " SKILL_NAMES " (novice)", .text = &request.batch.skill},
        {"seeds", "K", "rounds at each growth (6)", .integer = &request.seeds, .min = 1,
         .max = 1000},
        {"json", NULL, "print the answer as JSON", .flag = &request.as_json},
        BATCH_OPTIONS(request.batch),
        LEVEL_EXTRAS_OPTIONS(request.extras),
    };
    const Program program = {
        .name = "korokoro-level tune",
        .usage = "LEVEL --seconds N [OPTIONS]",
        .summary = "Finds the growth at which the bot, with hints, wins in about that "
                   "time.\nExits with 1 where there is none. The level is not changed.",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 1,
        .max_arguments = 1};
    options_parse(&program, argc, argv);
    if (request.seconds == 0)
        options_refuse(&program, "say how long a round should take, such as --seconds 180");

    Error error;
    Level *level = level_load_with(argv[1], &request.extras, NULL, &error);
    int status = level ? tune(level, &request) : error_report(&error, EXIT_BAD_INPUT);
    level_destroy(level);
    return status;
}
