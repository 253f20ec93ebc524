#include "round/round.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/paths.h"
#include "round/report.h"
#include "round/settings.h"
#include "sim/gifts.h"
#include "sim/outcome.h"

#include <string.h>
#include <strings.h>

static bool overwrites_nothing(const Round *round, Error *error) {
    const RoundOptions *plan = &round->plan;
    const char *outputs[] = {plan->record, plan->trace, plan->profile, plan->callers_output};
    const char *inputs[] = {plan->replay, plan->callers_input};
    for (int i = 0; i < COUNT_OF(outputs) * COUNT_OF(inputs); i++) {
        if (!file_spares(outputs[i / COUNT_OF(inputs)], inputs[i % COUNT_OF(inputs)], error))
            return false;
    }
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        if (!level_spares(round->level, outputs[i], error))
            return false;
        for (int earlier = 0; earlier < i; earlier++) {
            if (!file_outputs_differ(outputs[earlier], outputs[i], error))
                return false;
        }
    }
    return true;
}

bool round_override(const RoundOptions *plan, SimSettings *settings, Error *error) {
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

static bool choose_settings(Round *round, Error *error) {
    round->settings = sim_settings(round->level);
    return (!round->plan.replay ||
            replay_settings(&round->replay, round->level, &round->settings, error)) &&
           round_override(&round->plan, &round->settings, error);
}

bool round_open(Round *round, const RoundOptions *plan, Error *error) {
    *round = (Round){.plan = *plan, .hints = !plan->no_hints, .skill = SKILL_EXPERT};
    round->plan.bot |= plan->skill != NULL;
    if (plan->skill && !bot_skill_named(plan->skill, &round->skill))
        return error_set(error, "--skill takes novice, casual or expert, not \"%.64s\"",
                         plan->skill);
    if (plan->party && strcasecmp(plan->party, "together") != 0 &&
        strcasecmp(plan->party, "versus") != 0)
        return error_set(error, "--party takes together or versus, not \"%.64s\"", plan->party);
    if (plan->players > 1 && !plan->party)
        return error_set(error, "--players needs --party together or --party versus");
    round->is_seated[0] = true;
    if (round->plan.bot && plan->replay)
        return error_set(error, "give --bot or --replay, not both");
    if (plan->replay && !replay_open(&round->replay, plan->replay, error))
        return false;
    if (!plan->level) {
        if (!replay_find_level(&round->replay, &round->found_level, error))
            return false;
        round->plan.level = round->found_level.text;
    }
    if (round->replay.props_folder && !plan->extras.props_folder) {
        if (!replay_find_props(&round->replay, &round->found_props, error))
            return false;
        round->plan.extras.props_folder = round->found_props.text;
    }
    round->level = level_load_with(round->plan.level, &round->plan.extras, &round->sources, error);
    if (!round->level || !overwrites_nothing(round, error) || !choose_settings(round, error) ||
        !round_restart(round, error))
        return false;
    if (plan->replay && !round->replay.complete)
        log_warning("%s: the replay is cut short; playing its first %d ticks", plan->replay,
                    round->replay.tick_count);
    if (plan->profile && !profile_open(&round->profile, plan->profile, error))
        return false;
    round->trace = plan->trace ? file_create(plan->trace, error) : NULL;
    return round->trace || !plan->trace;
}

// A shipped level goes by its name, so that the replay finds it on any machine.
Path round_level_source(const Round *round) {
    Path source = paths_format("%s", round->plan.level), real;
    return strcmp(source.text, round->level->path) == 0 && realpath(source.text, real.text)
               ? real
               : source;
}

static void order(Round *round, CommandType type, int ball) {
    LIST_PUSH(round->commands, (Command){.type = type, .ball = ball, .prop = NO_PROP});
}

// Whether it will be in the round once the commands that are due have been carried out.
static bool is_due(const Round *round, int ball) {
    bool present = round->sim->balls[ball].present;
    LIST_EACH (command, round->commands) {
        if (command->ball == ball && command->type <= COMMAND_LEAVE)
            present = command->type == COMMAND_JOIN;
    }
    return present;
}

static bool only_joins_are_due(const Round *round) {
    LIST_EACH (command, round->commands) {
        if (command->type != COMMAND_JOIN)
            return false;
    }
    return true;
}

static void fill_place(Round *round, int ball) {
    Sim *sim = round->sim;
    const RoundOptions *plan = &round->plan;
    bool has_room = ball == 0 || sim_party(sim) != PARTY_NONE;
    bool has_person = has_room && round->is_seated[ball] && !plan->bot;
    bool has_bot = has_room && !has_person && (ball < plan->players || (ball == 0 && plan->bot));
    bot_destroy(round->bots[ball]);
    round->bots[ball] = NULL;
    if (plan->replay)
        return;
    if (is_due(round, ball) != (has_person || has_bot))
        order(round, has_person || has_bot ? COMMAND_JOIN : COMMAND_LEAVE, ball);
    if (sim->tick == 0 && (has_person || has_bot) && only_joins_are_due(round))
        sim_seat(sim, ball);
    if (has_bot) // an expert would be no fun to play against
        round->bots[ball] = bot_create(sim, ball, plan->bot ? round->skill : SKILL_CASUAL);
}

void round_seat(Round *round, int ball, bool is_seated) {
    if (round->is_seated[ball] == is_seated)
        return;
    round->is_seated[ball] = is_seated;
    if (!round->plan.bot)
        fill_place(round, ball);
}

bool round_give(Round *round, int ball, const Drawing *drawing, int number) {
    LIST_EACH (command, round->commands) {
        if (command->type == COMMAND_GIVE)
            return false;
    }
    round->drawing = *drawing;
    LIST_PUSH(round->commands, (Command){COMMAND_GIVE, ball, number, V3_ZERO, &round->drawing});
    return true;
}

// At once as well, since a round that is paused or over has no next tick.
void round_take_back(Round *round, int number) {
    gifts_take_back(round->sim, number);
    LIST_PUSH(round->commands, (Command){.type = COMMAND_TAKE_BACK, .prop = number});
}

static void begin_coaching(Round *round) {
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (ball == 0 || sim_party(round->sim) != PARTY_NONE)
            coach_begin(&round->coaches[ball], round->sim, ball);
        else
            coach_destroy(&round->coaches[ball]);
    }
}

// Takes over `sim`.
static bool begin_round(Round *round, Sim *sim, Error *error) {
    bool closed = recorder_close(&round->recorder, round->sim, error);
    sim_destroy(round->sim);
    round->sim = sim;
    round->commands.count = 0;
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++)
        fill_place(round, ball);
    begin_coaching(round);
    round->tick_us = (Histogram){0};
    round->diverged_at = 0;
    replay_rewind(&round->replay);
    return closed &&
           (!round->plan.record || recorder_open(&round->recorder, round->plan.record, sim,
                                                 round_level_source(round).text, error));
}

bool round_restart(Round *round, Error *error) {
    Sim *sim = sim_create(round->level, &round->settings, error);
    return sim && begin_round(round, sim, error);
}

bool round_recast(Round *round, const RoundConfig *casting, Error *error) {
    Level *old_level = round->level, *level = casting->level ? casting->level : old_level;
    Sim *sim = sim_create(level, &casting->settings, error);
    if (!sim)
        return false;
    round->level = level;
    round->settings = casting->settings;
    if (casting->level) {
        round->found_level = paths_format("%s", casting->level_name);
        round->plan.level = round->found_level.text;
    }
    replay_close(&round->replay);
    round->replay = casting->replay;
    round->plan.replay = casting->replay.path;
    round->plan.bot = casting->bot;
    round->plan.players = casting->players;
    memcpy(round->is_seated, (bool[SIM_MAX_BALLS]){true}, sizeof round->is_seated);
    round->plan.record = casting->record;
    round->hints = !round->plan.no_hints;
    Error unsaved;
    if (!begin_round(round, sim, &unsaved))
        log_warning("%s", unsaved.text);
    if (casting->level)
        level_destroy(old_level);
    return true;
}

void round_reload(Round *round, Level *level, Sim *sim, const SimSettings *settings) {
    Level *old_level = round->level;
    round->level = level;
    round->settings = *settings;
    Error unsaved;
    if (!begin_round(round, sim, &unsaved))
        log_warning("%s", unsaved.text);
    level_destroy(old_level);
}

static bool bots_have_given_up(const Round *round) {
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (round->bots[ball] && !bot_has_given_up(round->bots[ball], round->sim))
            return false;
    }
    return true;
}

bool round_has_ended(const Round *round) {
    return round->sim->outcome != OUTCOME_PLAYING ||
           (round->plan.replay && round->sim->tick >= round->replay.tick_count) ||
           (round->plan.bot && bots_have_given_up(round));
}

static void note_divergence(Round *round) {
    const Replay *replay = &round->replay;
    round->diverged_at = round->sim->tick;
    char cause[200] = "", score[100] = "";
    if (replay->sim_version != SIM_VERSION || strcmp(replay->physics, physics_version()) != 0)
        snprintf(cause, sizeof cause,
                 "; it is from simulation %d on Bullet %.20s, and this is %d on %s",
                 replay->sim_version, replay->physics, SIM_VERSION, physics_version());
    if (replay->complete)
        snprintf(score, sizeof score, "; its own result stands: %.4f m, %d picked up",
                 replay->diameter_m, replay->picked_count);
    log_line("%s: the replay diverges at tick %d (%.2f s)%s%s", replay->path, round->sim->tick,
             sim_seconds(round->sim), cause, score);
}

static void check_against_replay(Round *round, uint8_t check) {
    const Replay *replay = &round->replay;
    const Sim *sim = round->sim;
    bool at_end = replay->complete && sim->tick == replay->tick_count;
    bool ended_early = sim->outcome != OUTCOME_PLAYING && sim->tick < replay->tick_count;
    if (recorder_check_of(sim) != check || ended_early || (at_end && sim_hash(sim) != replay->hash))
        note_divergence(round);
}

static void note_stage(void *profile, const char *stage) {
    profile_stage(profile, stage);
}

static void begin_stage(Round *round, const char *stage) {
    if (round->sim->stage_timer.note_stage)
        profile_stage(&round->profile, stage);
}

static TickInput gather(Round *round, const Input inputs[SIM_MAX_BALLS]) {
    TickInput tick = {0};
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        const Coach *coach = &round->coaches[ball];
        if (!round->sim->balls[ball].present)
            continue;
        tick.inputs[ball] = inputs[ball];
        if (round->bots[ball]) {
            begin_stage(round, "bot");
            tick.inputs[ball] = bot_input(round->bots[ball], round->sim,
                                          round->hints || !round->plan.bot ? coach : NULL);
        }
        for (int i = 0; i < coach->command_count; i++)
            LIST_PUSH(round->commands, coach->commands[i]);
    }
    tick.commands = round->commands.items;
    tick.command_count = round->commands.count;
    return tick;
}

// A ball that comes or goes is a fresh start for the coaches, whose counts it upsets.
static void follow_with_coaches(Round *round, const TickInput *tick) {
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (round->coaches[ball].left)
            coach_watch(&round->coaches[ball], round->sim);
    }
    for (int i = 0; i < tick->command_count; i++) {
        if (tick->commands[i].type <= COMMAND_LEAVE)
            begin_coaching(round);
    }
}

void round_step_all(Round *round, const Input inputs[SIM_MAX_BALLS]) {
    if (round_has_ended(round))
        return;
    Sim *sim = round->sim;
    uint8_t check = 0;
    sim->stage_timer = round->plan.profile || round->times_stages
                           ? (StageTimer){note_stage, &round->profile}
                           : (StageTimer){0};
    const Coach *coach = &round->coaches[0];
    TickInput tick =
        round->plan.replay ? replay_next(&round->replay, &check) : gather(round, inputs);
    double began_s = clock_seconds();
    sim_step(sim, &tick);
    histogram_add(&round->tick_us, (clock_seconds() - began_s) * 1e6);

    if (round->plan.replay && !round->diverged_at)
        check_against_replay(round, check);
    if (round->recorder.file)
        recorder_add_tick(&round->recorder, sim, &tick);
    begin_stage(round, "coach");
    follow_with_coaches(round, &tick);
    round->commands.count = 0;
    begin_stage(round, NULL);
    if (round->trace)
        trace_write_tick(round->trace, sim,
                         round->hints && coach->hint_is_new ? &coach->hint : NULL,
                         round->plan.trace_bodies);
}

void round_flush(Round *round) {
    if (round->trace)
        fflush(round->trace);
}

bool round_close(Round *round, Error *error) {
    bool ok = recorder_close(&round->recorder, round->sim, error);
    ok &= file_finish(round->trace, round->plan.trace, error);
    ok &= profile_close(&round->profile, error);
    replay_close(&round->replay);
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        bot_destroy(round->bots[ball]);
        coach_destroy(&round->coaches[ball]);
    }
    LIST_FREE(round->commands);
    sim_destroy(round->sim);
    level_destroy(round->level);
    level_sources_destroy(&round->sources);
    *round = (Round){0};
    return ok;
}
