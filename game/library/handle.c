// Opening, resetting and closing.
#include "library/internal.h"
#include "library/options.h"
#include "platform/libc.h"
#include "round/saved_round.h"
#include "round/settings.h"

static bool read_option(KorokoroSim *sim, const char *text, RoundOptions *chosen, Error *error) {
    const Option options[] = {LIBRARY_OPTIONS(*chosen)};
    char *name = arena_text(&sim->texts, text + strspn(text, "-")), *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    const Option *option = options_find(options, COUNT_OF(options), name, error);
    return option &&
           (value || option->flag ||
            error_set(error, "%s needs a value: write %s=%s", name, name, option->placeholder)) &&
           options_set(option, value ? value : "yes", error);
}

bool library_options_agree(const RoundOptions *options, Error *error) {
    if (!options->level && !options->replay)
        return error_set(error, "name a level");
    if (options->callers_input && (options->replay || options->bot || options->skill))
        return error_set(error, "give only one of --input, --bot and --replay");
    return !options->callers_output || !options->party ||
           error_set(error, "a saved round is for one ball: give --save without --party");
}

static void begin_round(KorokoroSim *sim) {
    sim->seen = (Observation){.sim = sim->round.sim, .scale = 1};
    sim->events.count = 0;
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        bool is_from_file = ball == 0 && sim->round.options.callers_input;
        script_rewind(&sim->scripts[ball]);
        if (!is_from_file)
            sim->scripts[ball].entries.count = 0;
    }
}

static bool release(KorokoroSim *sim, Error *error) {
    bool ok = round_close(&sim->round, error);
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++)
        script_destroy(&sim->scripts[ball]);
    LIST_FREE(sim->events);
    arena_destroy(&sim->texts);
    free(sim->report.bytes);
    return ok;
}

static bool open_round(LibraryCall *call, Error *error) {
    KorokoroSim *sim = call->sim;
    RoundOptions options = {.level = call->name ? arena_text(&sim->texts, call->name) : NULL,
                            .seed = -1};
    bool ok = true;
    for (const char *const *text = call->given; ok && text && *text; text++)
        ok = read_option(sim, *text, &options, error);
    ok = ok && library_options_agree(&options, error) &&
         (!options.callers_input || script_load(&sim->scripts[0], options.callers_input, error)) &&
         round_open(&sim->round, &options, error);
    if (ok && options.callers_output && !saved_round_can_hold(sim->round.sim))
        ok = error_set(error, "a saved round is for one ball, and this mission has a rival");
    if (!ok) {
        release(sim, &(Error){0});
        return false;
    }
    sim->next_settings = sim->round.settings;
    begin_round(sim);
    return true;
}

KorokoroSim *korokoro_sim_open(const char *level, const char *const *options) {
    KorokoroSim *sim = calloc(1, sizeof *sim);
    if (!sim)
        error_set(library_error(), "out of memory: close other rounds");
    else if (library_call(open_round, &(LibraryCall){sim, level, .given = options}))
        return sim;
    free(sim);
    return NULL;
}

static bool close_round(LibraryCall *call, Error *error) {
    const char *path = call->sim->round.options.callers_output;
    FileData saved = path ? saved_round_write(call->sim->round.sim) : (FileData){0};
    bool ok = !path || file_write(path, saved.bytes, saved.size, error);
    free(saved.bytes);
    return release(call->sim, error) && ok;
}

bool korokoro_sim_close(KorokoroSim *sim) {
    bool ok = !sim || library_call(close_round, &(LibraryCall){.sim = sim});
    free(sim);
    return ok;
}

static bool set(LibraryCall *call, Error *error) {
    return library_expect(call->name, "name", error) &&
           settings_set(&call->sim->next_settings, call->name, call->value, error);
}

bool korokoro_sim_set(KorokoroSim *sim, const char *name, double value) {
    return library_call(set, &(LibraryCall){sim, name, .value = value});
}

// A replay has a seed and settings of its own.
static bool reset(LibraryCall *call, Error *error) {
    KorokoroSim *sim = call->sim;
    if (call->number < 0)
        return error_set(error, "the seed cannot be %d: use 0 or more", call->number);
    RoundConfig config = sim->round.config;
    sim->next_settings.seed = (uint64_t)call->number;
    config.base = &sim->next_settings;
    config.ignores_flags = !config.replay;
    if (!round_start(&sim->round, &config, error))
        return false;
    begin_round(sim);
    return true;
}

bool korokoro_sim_reset(KorokoroSim *sim, int seed) {
    return library_call(reset, &(LibraryCall){sim, .number = seed});
}
