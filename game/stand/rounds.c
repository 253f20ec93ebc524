#include "stand/internal.h"

#include "core/log.h"
#include "core/text.h"
#include "platform/libc.h"
#include "play/places.h"
#include "stand/supervisor/supervisor.h"

#include <string.h>

static const struct {
    double admire_s;    // the attract loop's finished ball
    double lost_grip_s; // after a longer hold, the round counts down again
    double loading_s;
} TUNING = {.admire_s = 4, .lost_grip_s = 3, .loading_s = 60};

// Of a round on the level that is on the screen.
static RoundConfig config_of(const Stand *stand) {
    const StandSettings *chosen = stand->world.rules;
    const RoundConfig *last = &stand->world.session->round.config;
    return (RoundConfig){.level = last->level,
                         .level_name = last->level_name,
                         .choices = {.clock = CLOCK_LIMITED,
                                     .seconds = chosen->round_seconds,
                                     .stick_ratio = chosen->stick_ratio,
                                     .growth = chosen->growth}};
}

static SimSettings next_settings(const Stand *stand) {
    RoundConfig config = config_of(stand);
    SimSettings settings;
    // The flags passed at the start, so this cannot fail.
    round_config_settings(&config, &stand->world.session->round.options, &settings, &(Error){""});
    return settings;
}

static const char *level_due(const Stand *stand) {
    return stand_settings_level(stand->world.rules, stand->leg);
}

static bool level_has_changed(const Stand *stand) {
    return strcmp(level_due(stand), stand->level_asked.text) != 0;
}

void stand_rounds_watch(Stand *stand, const LevelSources *sources) {
    WatchPlan plan = {level_load_with, stand->level_asked.text,
                      stand->world.session->round.options.extras};
    level_watch_stop(stand->watch);
    stand->watch = level_watch_start(&plan, sources);
}

// Takes over `level`, which is NULL after a fault. One that cannot be played leaves the last on.
static bool start_level(Stand *stand, Level *level) {
    const StandWorld *world = &stand->world;
    Error *fault = &stand->level_fault;
    RoundConfig config = config_of(stand);
    config.level = level;
    config.level_name = stand->level_asked.text;
    config.bot = true;
    if (!level || !session_begin_round(world->session, &config, fault)) {
        level_destroy(level);
        log_warning("%s", fault->text);
        return false;
    }
    if (!screens_change_level(world->screens, level, fault)) {
        log_line("%s", fault->text);
        abort(); // nothing can be drawn, and the supervisor starts afresh
    }
    fault->text[0] = '\0';
    return true;
}

static void change_level(Stand *stand) {
    const StandWorld *world = &stand->world;
    supervisor_allow_pause(TUNING.loading_s);
    stand->level_asked = paths_format("%s", level_due(stand));
    LevelSources sources = {0};
    start_level(stand, level_load_with(level_due(stand), &world->session->round.options.extras,
                                       &sources, &stand->level_fault));
    stand_rounds_watch(stand, &sources);
    level_sources_destroy(&sources);
}

// Only between turns. Returns whether a save has put another version of the level on.
static bool take_reload(Stand *stand) {
    Reload reload;
    if (!level_watch_take(stand->watch, &reload))
        return false;
    supervisor_allow_pause(TUNING.loading_s);
    stand->level_fault = reload.fault;
    if (!start_level(stand, reload.level))
        return false;
    log_line("reloaded %s", reload.level->path);
    return true;
}

// A long path keeps its end, which is what tells it from others.
static void name_level(Stand *stand) {
    Path source = round_level_source(&stand->world.session->round);
    const char *start = source.text;
    while (strlen(start) >= sizeof stand->board.level)
        text_next(&start);
    memcpy(stand->board.level, start, strlen(start) + 1);
}

static void name_rules(Stand *stand) {
    Board board = stand->board;
    SimSettings settings = next_settings(stand);
    scoring_name_rules(stand, &settings, &stand->board);
    if (strcmp(board.rules, stand->board.rules) != 0)
        stand->scores_day = 0;
}

// Today's best, or else the best of all.
static bool open_best_replay(Stand *stand, Replay *replay) {
    const Level *level = stand->world.session->round.level;
    ScoreQuery query = {
        .level = stand->board.level, .rules = stand->board.rules, .day = stand_today(), .limit = 1};
    if (store_count(stand->store, query) == 0)
        query.day = 0;
    store_list(stand->store, query, &stand->scores);
    const Score *best = stand->scores.items;
    FileData data;
    if (!stand->scores.count || best->id == stand->untrue || best->picked == 0 ||
        !store_replay(stand->store, best->id, &data))
        return false;
    Error error;
    if (!replay_parse(replay, "the best round", data, &error) ||
        replay->level_fingerprint != level->fingerprint) {
        replay_close(replay);
        stand->untrue = best->id;
        return false;
    }
    stand->replayed = best->id;
    replay->hides_gifts = true; // the operator may have removed one since
    return true;
}

// A tour moves on after each turn, and after each pair of rounds that nobody played.
static void turn_to_level(Stand *stand, bool moves_on) {
    stand->leg += moves_on;
    if (level_has_changed(stand))
        change_level(stand);
    take_reload(stand);
    name_level(stand);
    name_rules(stand);
}

static void start_show(Stand *stand, Show show) {
    Session *session = stand->world.session;
    turn_to_level(stand,
                  stand->show == SHOW_PLAYER || (stand->show == SHOW_REPLAY && show == SHOW_BOT));
    Replay replay = {0};
    if (show == SHOW_REPLAY && !open_best_replay(stand, &replay)) {
        show = SHOW_BOT;
        turn_to_level(stand, true);
    }
    RoundConfig config = config_of(stand);
    config.bot = show == SHOW_BOT;
    if (show == SHOW_REPLAY)
        config = (RoundConfig){.level = config.level,
                               .level_name = config.level_name,
                               .replay = &replay,
                               .ignores_flags = true};
    config.choices.chooses_party = show == SHOW_PLAYER && stand->queue.is_party;
    config.choices.party = stand_settings_say(stand->world.rules->party_mode, "together")
                               ? PARTY_TOGETHER
                               : PARTY_VERSUS;
    audience_note_new_round(stand);
    stand->show = show;
    stand->scores_day = 0;
    Error error;
    if (session_begin_round(session, &config, &error))
        return;
    // Only a replay's seed can fail, as the level has been played with the stand's own.
    replay_close(&replay);
    stand->untrue = stand->replayed;
    session_enter(session, PHASE_RESULT);
}

// Those who come are seated before those who have gone are let go, as the last ball would stay.
static void follow_party(Stand *stand) {
    Session *session = stand->world.session;
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Visitor *member = queue_player(&stand->queue, place);
        Player *player = &session->players[place];
        if (member && !player->is_held)
            places_assign(session, place,
                          member->id == QUEUE_KEYBOARD ? (Holder){DEVICE_KEYS, 0}
                                                       : (Holder){DEVICE_PHONE, member->id},
                          member->name.text);
    }
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (!queue_player(&stand->queue, place) && session->round.is_seated[place]) {
            scoring_leave(stand, place);
            places_release(session, place);
        }
    }
}

static void follow_names(Stand *stand) {
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Visitor *member = queue_player(&stand->queue, place);
        Player *player = &stand->world.session->players[place];
        if (member && player->is_held)
            memcpy(player->name, member->name.text, sizeof player->name);
    }
}

static void begin_turn(Stand *stand) {
    Round *round = &stand->world.session->round;
    start_show(stand, SHOW_PLAYER);
    stand->stall_count = 0;
    stand->was_hinting = stand->held = false;
    stand->unstuck_s = 0;
    memset(stand->world.seats->phone_inputs, 0, sizeof stand->world.seats->phone_inputs);
    round_remember(round);
}

// Whatever a phone did while it was away, its grip is no longer to be trusted.
static void follow_hold(Stand *stand, double elapsed_s) {
    Session *session = stand->world.session;
    Hold hold = stand->queue.hold;
    bool holds = hold == HOLD_DROPPED || hold == HOLD_SETTING_UP;
    if (holds && session->phase != PHASE_PAUSED) {
        if (!stand->held)
            stand->held_s = session->phase == PHASE_COUNTDOWN ? TUNING.lost_grip_s : 0;
        stand->held = true;
        session_enter(session, PHASE_PAUSED);
    } else if (!holds && stand->held) {
        stand->held = false;
        session_enter(session,
                      stand->held_s >= TUNING.lost_grip_s ? PHASE_COUNTDOWN : PHASE_PLAYING);
    }
    stand->held_s += hold == HOLD_SETTING_UP ? TUNING.lost_grip_s : elapsed_s;
}

// The bot and the best round take turns.
static void attract(Stand *stand) {
    const Session *session = stand->world.session;
    if (stand->show == SHOW_REPLAY && session->round.diverged_at) {
        stand->untrue = stand->replayed;
        start_show(stand, SHOW_BOT);
    } else if (stand->show == SHOW_NOTHING || stand->show == SHOW_PLAYER ||
               level_has_changed(stand) || take_reload(stand)) {
        start_show(stand, SHOW_BOT);
    } else if (session->phase == PHASE_RESULT && session->phase_s >= TUNING.admire_s) {
        start_show(stand, stand->show == SHOW_BOT ? SHOW_REPLAY : SHOW_BOT);
    }
}

void stand_rounds_direct(Stand *stand, double elapsed_s) {
    Queue *queue = &stand->queue;
    const Session *session = stand->world.session;
    if (queue->phase == QUEUE_ROUND &&
        (stand->show != SHOW_PLAYER || session->phase == PHASE_RESULT))
        begin_turn(stand);
    if (queue->phase == QUEUE_ROUND && queue->is_party)
        follow_party(stand);
    if (queue->phase == QUEUE_ROUND)
        follow_hold(stand, elapsed_s);
    else if (queue->phase != QUEUE_RESULT)
        attract(stand);
    if (stand->show != SHOW_PLAYER)
        name_rules(stand);
    if (queue->is_party)
        follow_names(stand);
    queue->round_s = next_settings(stand).rules.seconds;
    queue->result_s = stand->world.rules->result_seconds;
    const Visitor *current = queue_visitor(queue, queue->current);
    // The house phone may be ready for someone new while the last result is still up.
    if (current && (queue->phase != QUEUE_RESULT || current->stage == WIRE_STAGE_FINISHED))
        stand->player = *current;
}
