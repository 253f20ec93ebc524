#include "round/round.h"

#include "core/hash.h"
#include "core/log.h"
#include "platform/clock.h"
#include "platform/libc.h"
#include "platform/paths.h"
#include "round/bots.h"
#include "round/saved_round.h"
#include "round/settings.h"
#include "sim/gifts.h"
#include "sim/outcome.h"
#include "sim/start.h"

#include <string.h>

static bool overwrites_nothing(const Round *round, Error *error) {
    const RoundOptions *options = &round->options;
    const char *outputs[] = {options->record, options->trace, options->profile,
                             options->callers_output};
    const char *inputs[] = {options->replay, options->resume, options->weights,
                            options->callers_input};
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

static bool read_options(Round *round, Error *error) {
    RoundOptions *options = &round->options;
    if (!bots_read_options(round, error))
        return false;
    if (options->party && strcasecmp(options->party, "together") != 0 &&
        strcasecmp(options->party, "versus") != 0)
        return error_set(error, "--party takes together or versus, not \"%.64s\"", options->party);
    if (options->players > 1 && !options->party)
        return error_set(error, "--players needs --party together or --party versus");
    if (options->resume && (options->replay || options->record || options->party))
        return error_set(error, "a saved round is for one ball and has no replay: give --resume "
                                "without --replay, --record and --party");
    return !options->bot || !options->replay ||
           error_set(error, "give --bot or --replay, not both");
}

// A replay names its level and its models, unless the options do.
static bool open_replay(Round *round, Error *error) {
    RoundOptions *options = &round->options;
    if (!replay_open(&round->replay, options->replay, error) ||
        (!options->level && !replay_find_level(&round->replay, &round->level_name, error)))
        return false;
    if (!round->replay.props_folder || options->extras.props_folder)
        return true;
    options->extras.props_folder = round->found_props.text;
    return replay_find_props(&round->replay, &round->found_props, error);
}

// A shipped level goes by its name, so that the replay finds it on any machine.
Path round_level_source(const Round *round) {
    Path source = round->level_name, real;
    return strcmp(source.text, round->level->path) == 0 && paths_resolve(source.text, &real)
               ? real
               : source;
}

// Two levels of one's own may have the same name in different folders.
Path round_file_name_for(const char *level_source) {
    if (!strchr(level_source, '/'))
        return paths_format("%s", level_source);
    return paths_format("%.100s-%08x", paths_stem(level_source).text,
                        (unsigned)hash_bytes(HASH_START, level_source, strlen(level_source)));
}

void round_command(Round *round, Command command) {
    LIST_PUSH(round->commands, command);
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
    Sim *sim = round->stepped_sim;
    const RoundConfig *config = &round->config;
    bool has_room = ball == 0 || sim->party != PARTY_NONE;
    bool has_person = has_room && round->is_seated[ball] && !config->bot;
    bool has_bot =
        (has_room && !has_person && (ball < config->players || (ball == 0 && config->bot))) ||
        (ball == 1 && missions_have_rival(sim));
    bot_destroy(round->bots[ball]);
    round->bots[ball] = NULL;
    if (config->replay)
        return;
    if (is_due(round, ball) != (has_person || has_bot))
        round_command(round, (Command){has_person || has_bot ? COMMAND_JOIN : COMMAND_LEAVE, ball,
                                       .prop = NO_PROP});
    if (sim->tick == 0 && (has_person || has_bot) && only_joins_are_due(round))
        sim_seat(sim, ball);
    if (has_bot)
        round->bots[ball] = bots_create(round, ball);
}

void round_seat(Round *round, int ball, bool is_seated) {
    if (round->is_seated[ball] == is_seated)
        return;
    round->is_seated[ball] = is_seated;
    if (!round->config.bot)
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
    gifts_take_back(round->stepped_sim, number);
    LIST_PUSH(round->commands, (Command){.type = COMMAND_TAKE_BACK, .prop = number});
}

void round_rename_gift(Round *round, int number, const char *name) {
    gifts_rename(round->stepped_sim, number, name);
}

static void begin_coaching(Round *round) {
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (ball == 0 || round->sim->party != PARTY_NONE)
            coach_begin(&round->coaches[ball], round->sim, ball);
        else
            coach_destroy(&round->coaches[ball]);
    }
}

static void take_config(Round *round, const RoundConfig *config) {
    if (config->level != round->config.level)
        level_destroy(round->config.level);
    if (config->replay != &round->replay) {
        replay_close(&round->replay);
        round->replay = config->replay ? *config->replay : (Replay){0};
    }
    if (!config->keeps_seats) {
        memcpy(round->is_seated, (bool[SIM_MAX_BALLS]){true}, sizeof round->is_seated);
        round->hints = !round->options.no_hints;
    }
    round->level_name = paths_format("%s", config->level_name);
    round->config = *config;
    round->config.level_name = round->level_name.text;
    round->config.replay = round->config.replay ? &round->replay : NULL;
    round->config.keeps_seats = true;
    round->config.carried_ball = NULL;
    round->level = round->config.level;
}

void round_remember(Round *round) {
    FILE *memory = open_memstream(&round->remembered.bytes, &round->remembered.size);
    if (memory)
        recorder_begin(&round->memory_recorder, memory, "the round's replay", round->sim,
                       round_level_source(round).text);
}

FileData round_remembered(Round *round) {
    Error error;
    if (!recorder_close(&round->memory_recorder, round->sim, &error))
        log_warning("%s", error.text);
    return round->remembered;
}

static void forget(Round *round) {
    free(round_remembered(round).bytes);
    round->remembered = (FileData){0};
}

static void warn_of_start(const Sim *sim) {
    if (!glms_vec3_eqv(sim->start, sim->level->ball.at))
        log_warning("%s: ball.at: the ball would start %s, so it starts at [%.4g, %.4g, %.4g]: "
                    "write that instead",
                    sim->level->path,
                    start_fault(sim) == START_INSIDE ? "inside scenery" : "over nothing",
                    sim->start.x, sim->start.y, sim->start.z);
}

bool round_start(Round *round, const RoundConfig *config, Error *error) {
    SimSettings settings;
    Sim *sim = round_config_settings(config, &round->options, &settings, error) &&
                       bots_load_network(round, config, error)
                   ? sim_create(config->level, &settings, error)
                   : NULL;
    if (!sim)
        return false;
    bool is_first = !round->sim;
    if (is_first || config->level != round->config.level)
        warn_of_start(sim);
    round->kept_place = config->carried_ball && sim_carry_ball_over(sim, config->carried_ball);
    bool recorded = recorder_close(&round->recorder, round->sim, error);
    forget(round);
    sim_destroy(round->stepped_sim);
    round->sim = round->stepped_sim = sim;
    round->settings = settings;
    take_config(round, config);

    round->commands.count = 0;
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++)
        fill_place(round, ball);
    begin_coaching(round);
    round->tick_us = (Histogram){0};
    round->diverged_at = round->resumed_at = 0;
    replay_rewind(&round->replay);
    if (round->config.record)
        recorded &= recorder_open(&round->recorder, round->config.record, sim,
                                  round_level_source(round).text, error);
    // Once play has begun, it goes on without its recording.
    if (!recorded && !is_first)
        log_warning("%s", error->text);
    return recorded || !is_first;
}

bool round_resume(Round *round, Node saved) {
    if (!saved_round_can_hold(round->sim))
        return node_fail(saved, "a saved round is for one ball, and this mission has a rival");
    Checkpoint checkpoint;
    bool is_read = saved_round_read(saved, round->sim, &checkpoint);
    if (is_read) {
        checkpoint_restore(round->stepped_sim, &checkpoint);
        round->resumed_at = round->sim->tick;
        begin_coaching(round);
    }
    checkpoint_destroy(&checkpoint);
    return is_read;
}

static bool resume_from_file(Round *round, Error *error) {
    Document document;
    bool ok = document_open(&document, round->options.resume, error);
    Node level = ok ? node_get(node_root(&document), "level") : (Node){0};
    if (ok && strcmp(node_text(level, round->level->name), round->level->name) != 0)
        ok = node_fail(level, "this round is of \"%.100s\", not of \"%.100s\": name that level",
                       node_text(level, ""), round->level->name);
    ok = ok && round_resume(round, node_root(&document));
    document_close(&document);
    round->config.bot = round->options.bot; // only now, since it plans from the ball that it finds
    if (ok)
        fill_place(round, 0);
    return ok;
}

bool round_open(Round *round, const RoundOptions *options, Error *error) {
    *round = (Round){.options = *options, .skill = SKILL_EXPERT};
    round->level_name = paths_format("%s", options->level ? options->level : "");
    if (!read_options(round, error) || (options->replay && !open_replay(round, error)))
        return false;
    round->config = (RoundConfig){.level_name = round->level_name.text,
                                  .replay = options->replay ? &round->replay : NULL,
                                  .bot = round->options.bot && !options->resume,
                                  .players = options->players,
                                  .record = options->record};
    round->level = round->config.level =
        level_load_with(round->level_name.text, &round->options.extras, &round->sources, error);
    if (!round->level || !overwrites_nothing(round, error) ||
        !round_start(round, &round->config, error) ||
        (options->resume && !resume_from_file(round, error)))
        return false;
    if (options->replay && !round->replay.complete)
        log_warning("%s: the replay is cut short; playing its first %d ticks", options->replay,
                    round->replay.tick_count);
    if (options->profile && !profile_open(&round->profile, options->profile, error))
        return false;
    return !options->trace ||
           trace_open(&round->trace, options->trace, options->trace_bodies, error);
}

static bool bots_have_given_up(const Round *round) {
    if (round->sim->goal_tick && round->sim->rules.seconds > 0)
        return false; // the clock will end it, as a win
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        if (round->bots[ball] && !bot_has_given_up(round->bots[ball], round->sim))
            return false;
    }
    return true;
}

bool round_has_ended(const Round *round) {
    return round->sim->outcome != OUTCOME_PLAYING ||
           (round->config.replay && round->sim->tick >= round->replay.tick_count) ||
           (round->config.bot && bots_have_given_up(round));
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
    if (recorder_check_of(sim) != check || ended_early || (at_end && !replay_ends_as(replay, sim)))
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
            tick.inputs[ball] = bots_input(round, ball);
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
    Sim *sim = round->stepped_sim;
    uint8_t check = 0;
    bool is_timed = round->options.profile || round->times_stages;
    sim_time_stages(sim, (StageTimer){is_timed ? note_stage : NULL, &round->profile});
    const Coach *coach = &round->coaches[0];
    TickInput tick =
        round->config.replay ? replay_next(&round->replay, &check) : gather(round, inputs);
    double began_s = clock_seconds();
    sim_step(sim, &tick);
    histogram_add(&round->tick_us, (clock_seconds() - began_s) * 1e6);

    if (round->config.replay && !round->diverged_at)
        check_against_replay(round, check);
    if (round->recorder.file)
        recorder_add_tick(&round->recorder, sim, &tick);
    if (round->memory_recorder.file)
        recorder_add_tick(&round->memory_recorder, sim, &tick);
    begin_stage(round, "coach");
    follow_with_coaches(round, &tick);
    round->commands.count = 0;
    begin_stage(round, NULL);
    trace_add_tick(&round->trace, sim, round->hints && coach->hint_is_new ? &coach->hint : NULL);
}

void round_flush(Round *round) {
    if (round->trace.file)
        fflush(round->trace.file);
}

bool round_close(Round *round, Error *error) {
    bool ok = recorder_close(&round->recorder, round->sim, error);
    forget(round);
    ok &= trace_close(&round->trace, error);
    ok &= profile_close(&round->profile, error);
    replay_close(&round->replay);
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++) {
        bot_destroy(round->bots[ball]);
        coach_destroy(&round->coaches[ball]);
    }
    network_destroy(&round->network);
    LIST_FREE(round->commands);
    sim_destroy(round->stepped_sim);
    level_destroy(round->config.level);
    level_sources_destroy(&round->sources);
    *round = (Round){0};
    return ok;
}
