#include "attendant/parts.h"

#include "base/log.h"
#include "keeper/keeper.h"
#include "play/places.h"

#include <string.h>

static const struct {
    double admire_s;    // the attract loop's finished ball
    double lost_grip_s; // after a longer hold, the round counts down again
    double loading_s;
} TUNING = {4, 3, 60};

static SimSettings settings_for(const Attendant *attendant, const Level *level) {
    const HouseRules *house = attendant->world.rules;
    SimSettings settings = sim_settings(level);
    runner_override(&attendant->world.session->runner.plan, &settings,
                    &(Error){""}); // it passed at the start
    Rules *rules = &settings.rules;
    rules->stick_ratio = house->stick_ratio > 0 ? house->stick_ratio : rules->stick_ratio;
    rules->growth = house->growth > 0 ? house->growth : rules->growth;
    rules->seconds = house->round_seconds > 0 ? house->round_seconds
                     : rules->seconds > 0     ? rules->seconds
                                              : HOUSE_USUAL_ROUND_S;
    return settings;
}

static const char *level_due(const Attendant *attendant) {
    return house_rules_level(attendant->world.rules, attendant->leg);
}

static bool level_has_changed(const Attendant *attendant) {
    return strcmp(level_due(attendant), attendant->level_asked.text) != 0;
}

void showing_watch(Attendant *attendant, const LevelSources *sources) {
    WatchPlan plan = {.load = level_load_with, .round = attendant->world.session->runner.plan};
    plan.round.level = attendant->level_asked.text;
    level_watch_stop(attendant->watch);
    attendant->watch = level_watch_start(&plan, sources);
}

// Takes over `level`, which is NULL after a fault. One that cannot be played leaves the last on.
static bool cast_level(Attendant *attendant, Level *level) {
    const AttendantWorld *world = &attendant->world;
    Error *fault = &attendant->level_fault;
    Casting casting = {level, attendant->level_asked.text, .bot = true};
    if (level)
        casting.settings = settings_for(attendant, level);
    if (!level || !session_recast(world->session, &casting, fault)) {
        level_destroy(level);
        log_warning("%s", fault->text);
        return false;
    }
    if (!screens_change_level(world->screens, level, fault)) {
        log_line("%s", fault->text);
        abort(); // nothing can be drawn, and the keeper starts afresh
    }
    fault->text[0] = '\0';
    return true;
}

static void change_level(Attendant *attendant) {
    const AttendantWorld *world = &attendant->world;
    keeper_excuse(TUNING.loading_s);
    attendant->level_asked = paths_format("%s", level_due(attendant));
    LevelSources sources = {0};
    cast_level(attendant, level_load_with(level_due(attendant), &world->session->runner.plan.extras,
                                          &sources, &attendant->level_fault));
    showing_watch(attendant, &sources);
    level_sources_destroy(&sources);
}

// Only between turns. Returns whether a save has put another version of the level on.
static bool take_save(Attendant *attendant) {
    Reload reload;
    if (!level_watch_take(attendant->watch, &reload))
        return false;
    keeper_excuse(TUNING.loading_s);
    attendant->level_fault = reload.fault;
    if (!cast_level(attendant, reload.level))
        return false;
    log_line("reloaded %s", reload.level->path);
    return true;
}

// A long path keeps its end, which is what tells it from others.
static void name_level(Attendant *attendant) {
    Path source = runner_level_source(&attendant->world.session->runner);
    size_t length = strlen(source.text), room = sizeof attendant->board.level - 1;
    const char *start = source.text + (length > room ? length - room : 0);
    while ((*start & 0xc0) == 0x80)
        start++;
    memcpy(attendant->board.level, start, strlen(start) + 1);
}

static void name_rules(Attendant *attendant) {
    Board board = attendant->board;
    SimSettings settings = settings_for(attendant, attendant->world.session->runner.level);
    scoring_name_rules(attendant, &settings, &attendant->board);
    if (strcmp(board.rules, attendant->board.rules) != 0)
        attendant->scores_day = 0;
}

// Today's best, or else the best of all.
static bool cast_best_replay(Attendant *attendant, Casting *casting) {
    const Level *level = attendant->world.session->runner.level;
    ScoreQuery query = {.level = attendant->board.level,
                        .rules = attendant->board.rules,
                        .day = attendant_today(),
                        .limit = 1};
    if (store_count(attendant->store, query) == 0)
        query.day = 0;
    store_list(attendant->store, query, &attendant->scores);
    const Score *best = attendant->scores.items;
    FileData data;
    if (!attendant->scores.count || best->id == attendant->untrue || best->picked == 0 ||
        !store_replay(attendant->store, best->id, &data))
        return false;
    Error error;
    if (!replay_parse(&casting->replay, "the best round", data, &error) ||
        casting->replay.level_fingerprint != level->fingerprint ||
        !replay_settings(&casting->replay, level, &casting->settings, &error)) {
        replay_close(&casting->replay);
        attendant->untrue = best->id;
        return false;
    }
    attendant->replayed = best->id;
    return true;
}

// A tour moves on after each turn, and after each pair of rounds that nobody played.
static void turn_to_level(Attendant *attendant, bool moves_on) {
    attendant->leg += moves_on;
    if (level_has_changed(attendant))
        change_level(attendant);
    take_save(attendant);
    name_level(attendant);
    name_rules(attendant);
}

static void put_on(Attendant *attendant, Show show) {
    Session *session = attendant->world.session;
    turn_to_level(attendant, attendant->show == SHOW_PLAYER ||
                                 (attendant->show == SHOW_REPLAY && show == SHOW_BOT));
    Casting casting = {.settings = sim_settings(session->runner.level)};
    if (show == SHOW_REPLAY && !cast_best_replay(attendant, &casting)) {
        show = SHOW_BOT;
        turn_to_level(attendant, true);
    }
    if (show != SHOW_REPLAY)
        casting = (Casting){.settings = settings_for(attendant, session->runner.level),
                            .bot = show == SHOW_BOT};
    if (show == SHOW_PLAYER && attendant->stand.is_party)
        casting.settings.tuning.party =
            house_rules_say(attendant->world.rules->party_mode, "together") ? PARTY_TOGETHER
                                                                            : PARTY_VERSUS;
    casting.replay.hides_gifts = true; // the operator may have removed one since
    audience_note_new_round(attendant);
    attendant->show = show;
    attendant->scores_day = 0;
    Error error;
    if (session_recast(session, &casting, &error))
        return;
    // Only a replay's seed can fail, as the level has been played with the stand's own.
    replay_close(&casting.replay);
    attendant->untrue = attendant->replayed;
    session_enter(session, PHASE_RESULT);
}

// Those who come are seated before those who have gone are let go, as the last ball would stay.
static void follow_party(Attendant *attendant) {
    Session *session = attendant->world.session;
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Visitor *member = stand_player(&attendant->stand, place);
        Player *player = &session->players[place];
        if (member && !player->is_held)
            places_assign(session, place,
                          member->id == STAND_DESK ? (Holder){DEVICE_KEYS, 0}
                                                   : (Holder){DEVICE_PHONE, member->id},
                          member->name.text);
    }
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (!stand_player(&attendant->stand, place) && session->runner.is_seated[place]) {
            scoring_leave(attendant, place);
            places_release(session, place);
        }
    }
}

static void follow_names(Attendant *attendant) {
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Visitor *member = stand_player(&attendant->stand, place);
        Player *player = &attendant->world.session->players[place];
        if (member && player->is_held)
            memcpy(player->name, member->name.text, sizeof player->name);
    }
}

static void begin_turn(Attendant *attendant) {
    Runner *runner = &attendant->world.session->runner;
    put_on(attendant, SHOW_PLAYER);
    attendant->stall_count = 0;
    attendant->was_hinting = attendant->held = false;
    attendant->unstuck_s = 0;
    memset(attendant->world.seats->handsets, 0, sizeof attendant->world.seats->handsets);
    free(attendant->recording.bytes);
    attendant->recording = (FileData){0};
    FILE *memory = open_memstream(&attendant->recording.bytes, &attendant->recording.size);
    if (memory)
        recorder_begin(&runner->recorder, memory, "the round's replay", runner->sim,
                       runner_level_source(runner).text);
}

// Whatever a phone did while it was away, its grip is no longer to be trusted.
static void follow_hold(Attendant *attendant, double elapsed_s) {
    Session *session = attendant->world.session;
    Hold hold = attendant->stand.hold;
    bool holds = hold == HOLD_DROPPED || hold == HOLD_SETTING_UP;
    if (holds && session->phase != PHASE_PAUSED) {
        if (!attendant->held)
            attendant->held_s = session->phase == PHASE_COUNTDOWN ? TUNING.lost_grip_s : 0;
        attendant->held = true;
        session_enter(session, PHASE_PAUSED);
    } else if (!holds && attendant->held) {
        attendant->held = false;
        session_enter(session,
                      attendant->held_s >= TUNING.lost_grip_s ? PHASE_COUNTDOWN : PHASE_PLAYING);
    }
    attendant->held_s += hold == HOLD_SETTING_UP ? TUNING.lost_grip_s : elapsed_s;
}

// The bot and the best round take turns.
static void attract(Attendant *attendant) {
    const Session *session = attendant->world.session;
    if (attendant->show == SHOW_REPLAY && session->runner.diverged_at) {
        attendant->untrue = attendant->replayed;
        put_on(attendant, SHOW_BOT);
    } else if (attendant->show == SHOW_NOTHING || attendant->show == SHOW_PLAYER ||
               level_has_changed(attendant) || take_save(attendant)) {
        put_on(attendant, SHOW_BOT);
    } else if (session->phase == PHASE_RESULT && session->phase_s >= TUNING.admire_s) {
        put_on(attendant, attendant->show == SHOW_BOT ? SHOW_REPLAY : SHOW_BOT);
    }
}

void showing_direct(Attendant *attendant, double elapsed_s) {
    Stand *stand = &attendant->stand;
    const Session *session = attendant->world.session;
    if (stand->phase == STAND_ROUND &&
        (attendant->show != SHOW_PLAYER || session->phase == PHASE_RESULT))
        begin_turn(attendant);
    if (stand->phase == STAND_ROUND && stand->is_party)
        follow_party(attendant);
    if (stand->phase == STAND_ROUND)
        follow_hold(attendant, elapsed_s);
    else if (stand->phase != STAND_RESULT)
        attract(attendant);
    if (attendant->show != SHOW_PLAYER)
        name_rules(attendant);
    if (stand->is_party)
        follow_names(attendant);
    stand->round_s = settings_for(attendant, session->runner.level).rules.seconds;
    stand->result_s = attendant->world.rules->result_seconds;
    const Visitor *current = stand_visitor(stand, stand->current);
    // The house phone may be ready for someone new while the last result is still up.
    if (current && (stand->phase != STAND_RESULT || current->stage == WIRE_STAGE_FINISHED))
        attendant->player = *current;
}
