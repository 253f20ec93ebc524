#include "record/runner.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/paths.h"
#include "record/settings.h"
#include "record/trace.h"
#include "sim/gifts.h"
#include "sim/round.h"

#include <string.h>
#include <strings.h>

static bool overwrites_nothing(const Runner *runner, Error *error) {
    const RunnerPlan *plan = &runner->plan;
    const char *outputs[] = {plan->record, plan->trace, plan->profile, plan->callers_output};
    const char *inputs[] = {plan->replay, plan->callers_input};
    for (int i = 0; i < COUNT_OF(outputs) * COUNT_OF(inputs); i++) {
        if (!file_spares(outputs[i / COUNT_OF(inputs)], inputs[i % COUNT_OF(inputs)], error))
            return false;
    }
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        if (!level_spares(runner->level, outputs[i], error))
            return false;
        for (int earlier = 0; earlier < i; earlier++) {
            if (!file_outputs_differ(outputs[earlier], outputs[i], error))
                return false;
        }
    }
    return true;
}

bool runner_override(const RunnerPlan *plan, SimSettings *settings, Error *error) {
    if (plan->seed >= 0)
        settings->seed = (uint64_t)plan->seed;
    if (plan->party)
        settings->tuning.party =
            strcasecmp(plan->party, "versus") == 0 ? PARTY_VERSUS : PARTY_TOGETHER;
    for (int i = 0; i < plan->sets.count; i++) {
        if (!settings_assign(settings, plan->sets.items[i], error))
            return false;
    }
    return true;
}

static bool choose_settings(Runner *runner, Error *error) {
    runner->settings = sim_settings(runner->level);
    return (!runner->plan.replay ||
            replay_settings(&runner->replay, runner->level, &runner->settings, error)) &&
           runner_override(&runner->plan, &runner->settings, error);
}

bool runner_start(Runner *runner, const RunnerPlan *plan, Error *error) {
    *runner = (Runner){.plan = *plan, .hints = !plan->no_hints, .skill = SKILL_EXPERT};
    runner->plan.bot |= plan->skill != NULL;
    if (plan->skill && !bot_skill_named(plan->skill, &runner->skill))
        return error_set(error, "--skill takes novice, casual or expert, not \"%.64s\"",
                         plan->skill);
    if (plan->party && strcasecmp(plan->party, "together") != 0 &&
        strcasecmp(plan->party, "versus") != 0)
        return error_set(error, "--party takes together or versus, not \"%.64s\"", plan->party);
    if (plan->players > 1 && !plan->party)
        return error_set(error, "--players needs --party together or --party versus");
    runner->is_seated[0] = true;
    if (runner->plan.bot && plan->replay)
        return error_set(error, "give --bot or --replay, not both");
    if (plan->replay && !replay_open(&runner->replay, plan->replay, error))
        return false;
    if (!plan->level) {
        if (!replay_find_level(&runner->replay, &runner->found_level, error))
            return false;
        runner->plan.level = runner->found_level.text;
    }
    if (runner->replay.props_folder && !plan->extras.props_folder) {
        if (!replay_find_props(&runner->replay, &runner->found_props, error))
            return false;
        runner->plan.extras.props_folder = runner->found_props.text;
    }
    runner->level =
        level_load_with(runner->plan.level, &runner->plan.extras, &runner->sources, error);
    if (!runner->level || !overwrites_nothing(runner, error) || !choose_settings(runner, error) ||
        !runner_restart(runner, error))
        return false;
    if (plan->replay && !runner->replay.complete)
        log_warning("%s: the replay is cut short; playing its first %d ticks", plan->replay,
                    runner->replay.tick_count);
    if (plan->profile && !profile_open(&runner->profile, plan->profile, error))
        return false;
    runner->trace = plan->trace ? file_create(plan->trace, error) : NULL;
    return runner->trace || !plan->trace;
}

// A shipped level goes by its name, so that the replay finds it on any machine.
Path runner_level_source(const Runner *runner) {
    Path source = paths_format("%s", runner->plan.level), real;
    return strcmp(source.text, runner->level->path) == 0 && realpath(source.text, real.text)
               ? real
               : source;
}

static void order(Runner *runner, CommandType type, int ball) {
    LIST_PUSH(runner->commands, (Command){.type = type, .ball = ball, .prop = NO_PROP});
}

// Whether it will be in the round once the commands that are due have been carried out.
static bool is_due(const Runner *runner, int ball) {
    bool present = runner->sim->balls[ball].present;
    LIST_EACH (command, runner->commands) {
        if (command->ball == ball && command->type <= COMMAND_LEAVE)
            present = command->type == COMMAND_JOIN;
    }
    return present;
}

static bool only_joins_are_due(const Runner *runner) {
    LIST_EACH (command, runner->commands) {
        if (command->type != COMMAND_JOIN)
            return false;
    }
    return true;
}

static void fill_place(Runner *runner, int ball) {
    Sim *sim = runner->sim;
    const RunnerPlan *plan = &runner->plan;
    bool has_room = ball == 0 || sim_party(sim) != PARTY_NONE;
    bool has_person = has_room && runner->is_seated[ball] && !plan->bot;
    bool has_bot = has_room && !has_person && (ball < plan->players || (ball == 0 && plan->bot));
    bot_destroy(runner->bots[ball]);
    runner->bots[ball] = NULL;
    if (plan->replay)
        return;
    if (is_due(runner, ball) != (has_person || has_bot))
        order(runner, has_person || has_bot ? COMMAND_JOIN : COMMAND_LEAVE, ball);
    if (sim->tick == 0 && (has_person || has_bot) && only_joins_are_due(runner))
        sim_seat(sim, ball);
    if (has_bot) // an expert would be no fun to play against
        runner->bots[ball] = bot_create(sim, ball, plan->bot ? runner->skill : SKILL_CASUAL);
}

void runner_seat(Runner *runner, int ball, bool is_seated) {
    if (runner->is_seated[ball] == is_seated)
        return;
    runner->is_seated[ball] = is_seated;
    if (!runner->plan.bot)
        fill_place(runner, ball);
}

bool runner_give(Runner *runner, int ball, const Drawing *drawing, int number) {
    LIST_EACH (command, runner->commands) {
        if (command->type == COMMAND_GIVE)
            return false;
    }
    runner->drawing = *drawing;
    LIST_PUSH(runner->commands, (Command){COMMAND_GIVE, ball, number, V3_ZERO, &runner->drawing});
    return true;
}

// At once as well, since a round that is paused or over has no next tick.
void runner_take_back(Runner *runner, int number) {
    gifts_take_back(runner->sim, number);
    LIST_PUSH(runner->commands, (Command){.type = COMMAND_TAKE_BACK, .prop = number});
}

static void begin_coaching(Runner *runner) {
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (ball == 0 || sim_party(runner->sim) != PARTY_NONE)
            coach_begin(&runner->coaches[ball], runner->sim, ball);
        else
            coach_destroy(&runner->coaches[ball]);
    }
}

// Takes over `sim`.
static bool begin_round(Runner *runner, Sim *sim, Error *error) {
    bool closed = recorder_close(&runner->recorder, runner->sim, error);
    sim_destroy(runner->sim);
    runner->sim = sim;
    runner->commands.count = 0;
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++)
        fill_place(runner, ball);
    begin_coaching(runner);
    runner->tick_us = (Histogram){0};
    runner->diverged_at = 0;
    replay_rewind(&runner->replay);
    return closed &&
           (!runner->plan.record || recorder_open(&runner->recorder, runner->plan.record, sim,
                                                  runner_level_source(runner).text, error));
}

bool runner_restart(Runner *runner, Error *error) {
    Sim *sim = sim_create(runner->level, &runner->settings, error);
    return sim && begin_round(runner, sim, error);
}

bool runner_recast(Runner *runner, const Casting *casting, Error *error) {
    Level *old_level = runner->level, *level = casting->level ? casting->level : old_level;
    Sim *sim = sim_create(level, &casting->settings, error);
    if (!sim)
        return false;
    runner->level = level;
    runner->settings = casting->settings;
    if (casting->level) {
        runner->found_level = paths_format("%s", casting->level_name);
        runner->plan.level = runner->found_level.text;
    }
    replay_close(&runner->replay);
    runner->replay = casting->replay;
    runner->plan.replay = casting->replay.path;
    runner->plan.bot = casting->bot;
    runner->plan.players = casting->players;
    memcpy(runner->is_seated, (bool[SIM_MAX_BALLS]){true}, sizeof runner->is_seated);
    runner->plan.record = casting->record;
    runner->hints = !runner->plan.no_hints;
    Error unsaved;
    if (!begin_round(runner, sim, &unsaved))
        log_warning("%s", unsaved.text);
    if (casting->level)
        level_destroy(old_level);
    return true;
}

void runner_reload(Runner *runner, Level *level, Sim *sim, const SimSettings *settings) {
    Level *old_level = runner->level;
    runner->level = level;
    runner->settings = *settings;
    Error unsaved;
    if (!begin_round(runner, sim, &unsaved))
        log_warning("%s", unsaved.text);
    level_destroy(old_level);
}

static bool bots_have_given_up(const Runner *runner) {
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (runner->bots[ball] && !bot_has_given_up(runner->bots[ball], runner->sim))
            return false;
    }
    return true;
}

bool runner_has_ended(const Runner *runner) {
    return runner->sim->outcome != OUTCOME_PLAYING ||
           (runner->plan.replay && runner->sim->tick >= runner->replay.tick_count) ||
           (runner->plan.bot && bots_have_given_up(runner));
}

static void note_divergence(Runner *runner) {
    const Replay *replay = &runner->replay;
    runner->diverged_at = runner->sim->tick;
    char cause[200] = "", score[100] = "";
    if (replay->sim_version != SIM_VERSION || strcmp(replay->physics, physics_version()) != 0)
        snprintf(cause, sizeof cause,
                 "; it is from simulation %d on Bullet %.20s, and this is %d on %s",
                 replay->sim_version, replay->physics, SIM_VERSION, physics_version());
    if (replay->complete)
        snprintf(score, sizeof score, "; its own result stands: %.4f m, %d picked up",
                 replay->diameter_m, replay->picked_count);
    log_line("%s: the replay diverges at tick %d (%.2f s)%s%s", replay->path, runner->sim->tick,
             round_seconds(runner->sim), cause, score);
}

static void check_against_replay(Runner *runner, uint8_t check) {
    const Replay *replay = &runner->replay;
    const Sim *sim = runner->sim;
    bool at_end = replay->complete && sim->tick == replay->tick_count;
    bool ended_early = sim->outcome != OUTCOME_PLAYING && sim->tick < replay->tick_count;
    if (recorder_check_of(sim) != check || ended_early || (at_end && sim_hash(sim) != replay->hash))
        note_divergence(runner);
}

static void note_stage(void *profile, const char *stage) {
    profile_stage(profile, stage);
}

static void begin_stage(Runner *runner, const char *stage) {
    if (runner->sim->watcher.note_stage)
        profile_stage(&runner->profile, stage);
}

static TickInput gather(Runner *runner, const Input inputs[SIM_MAX_BALLS]) {
    TickInput tick = {0};
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        const Coach *coach = &runner->coaches[ball];
        if (!runner->sim->balls[ball].present)
            continue;
        tick.inputs[ball] = inputs[ball];
        if (runner->bots[ball]) {
            begin_stage(runner, "bot");
            tick.inputs[ball] = bot_input(runner->bots[ball], runner->sim,
                                          runner->hints || !runner->plan.bot ? coach : NULL);
        }
        for (int i = 0; i < coach->command_count; i++)
            LIST_PUSH(runner->commands, coach->commands[i]);
    }
    tick.commands = runner->commands.items;
    tick.command_count = runner->commands.count;
    return tick;
}

// A ball that comes or goes is a fresh start for the coaches, whose counts it upsets.
static void follow_with_coaches(Runner *runner, const TickInput *tick) {
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (runner->coaches[ball].left)
            coach_watch(&runner->coaches[ball], runner->sim);
    }
    for (int i = 0; i < tick->command_count; i++) {
        if (tick->commands[i].type <= COMMAND_LEAVE)
            begin_coaching(runner);
    }
}

void runner_step_all(Runner *runner, const Input inputs[SIM_MAX_BALLS]) {
    if (runner_has_ended(runner))
        return;
    Sim *sim = runner->sim;
    uint8_t check = 0;
    sim->watcher = runner->plan.profile || runner->times_stages
                       ? (Watcher){note_stage, &runner->profile}
                       : (Watcher){0};
    const Coach *coach = &runner->coaches[0];
    TickInput tick =
        runner->plan.replay ? replay_next(&runner->replay, &check) : gather(runner, inputs);
    double began_s = clock_seconds();
    sim_step(sim, &tick);
    histogram_add(&runner->tick_us, (clock_seconds() - began_s) * 1e6);

    if (runner->plan.replay && !runner->diverged_at)
        check_against_replay(runner, check);
    if (runner->recorder.file)
        recorder_add_tick(&runner->recorder, sim, &tick);
    begin_stage(runner, "coach");
    follow_with_coaches(runner, &tick);
    runner->commands.count = 0;
    begin_stage(runner, NULL);
    if (runner->trace)
        trace_write_tick(runner->trace, sim,
                         runner->hints && coach->hint_is_new ? &coach->hint : NULL,
                         runner->plan.trace_bodies);
}

void runner_flush(Runner *runner) {
    if (runner->trace)
        fflush(runner->trace);
}

bool runner_finish(Runner *runner, Error *error) {
    bool ok = recorder_close(&runner->recorder, runner->sim, error);
    ok &= file_finish(runner->trace, runner->plan.trace, error);
    ok &= profile_close(&runner->profile, error);
    replay_close(&runner->replay);
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        bot_destroy(runner->bots[ball]);
        coach_destroy(&runner->coaches[ball]);
    }
    LIST_FREE(runner->commands);
    sim_destroy(runner->sim);
    level_destroy(runner->level);
    level_sources_destroy(&runner->sources);
    *runner = (Runner){0};
    return ok;
}
