#include "stand/internal.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/text.h"
#include "play/result_text.h"
#include "play/status.h"
#include "round/settings.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "stand/likeness.h"
#include "stand/supervisor/supervisor.h"

#include <string.h>

static const double STUCK_S = 8; // of the coach saying that nothing is left
static const double SLOW_DISK_S = 10;
enum { HAUL_LINES = 4 };

static Spot spot_of(const Sim *sim, const Ball *ball) {
    return (Spot){ball->pose.position.x, ball->pose.position.z, (float)ball->diameter_m,
                  (float)sim_seconds(sim)};
}

// A line that does not fit is left out.
static void write_haul(WireResult *result, const Sim *sim, const Ball *ball, Language language) {
    Trophy trophies[HAUL_LINES];
    size_t length = 0;
    for (int i = 0, count = sim_trophies(sim, ball, trophies, HAUL_LINES); i < count; i++) {
        size_t room = sizeof result->haul - length;
        size_t wanted = (size_t)snprintf(
            result->haul + length, room, "%s%s × %d", length ? "\n" : "",
            kind_name(&sim->level->kinds.items[trophies[i].kind], 1, language), trophies[i].count);
        length += wanted < room ? wanted : 0;
        result->haul[length] = '\0';
    }
}

// Of the numbers that differ from the level's own alone, so that it outlasts a new one being added.
static uint32_t tuning_digest_of(const SimSettings *settings, const SimSettings *own) {
    uint64_t digest = HASH_START;
    for (int i = 0; i < settings_count(); i++) {
        const Setting *setting = settings_at(i);
        double value = settings_get(settings, setting);
        if (setting->type == SETTING_TUNING && value != settings_get(own, setting))
            digest = hash_bytes(hash_bytes(digest, setting->name, strlen(setting->name)), &value,
                                sizeof value);
    }
    return digest == HASH_START ? 0 : (uint32_t)digest;
}

void scoring_name_rules(const Stand *stand, const SimSettings *settings, Board *board) {
    const Level *level = stand->world.session->round.level;
    SimSettings own = sim_settings(level);
    const Rules *rules = &settings->rules;
    // A level of one's own may have its goal edited, so that is always part of its rules.
    bool names_goal =
        strchr(stand->board.level, '/') || rules->goal_diameter_m != own.rules.goal_diameter_m;
    store_write_rules((ScoreRules){.round_seconds = rules->seconds,
                                   .stick_ratio = rules->stick_ratio,
                                   .growth = rules->growth,
                                   .goal_diameter_m = names_goal ? rules->goal_diameter_m : 0,
                                   .keeps_rolling = missions_would_go_on(level, *rules),
                                   .is_together = settings->party == PARTY_TOGETHER,
                                   .has_props = level->extras.props_folder,
                                   .tuning_digest = tuning_digest_of(settings, &own)},
                      board->rules);
}

static Score score_of(const Stand *stand, const Ball *ball, const Visitor *player, Ending ending) {
    const Sim *sim = stand->world.session->round.sim;
    Spot end = spot_of(sim, ball);
    Score score = {.played_at = time(NULL),
                   .ending = ending,
                   .diameter_m = ball->diameter_m,
                   .seconds = sim_seconds(sim),
                   .picked = ball->picked_count,
                   .stick_ratio = sim->rules.stick_ratio,
                   .growth = sim->rules.growth,
                   .round_seconds = sim->rules.seconds,
                   .end_x = end.x,
                   .end_z = end.z};
    score.day = store_day_of(score.played_at);
    // A ball that shared the level is not ranked against one that had it all.
    const char *suffix = stand->queue.is_party ? STORE_PARTY_SUFFIX : "";
    snprintf(score.level, sizeof score.level, "%.*s%s",
             text_fitting_size(stand->board.level, sizeof score.level - 1 - strlen(suffix)),
             stand->board.level, suffix);
    Board board;
    scoring_name_rules(stand, &stand->world.session->round.settings, &board);
    memcpy(score.rules, board.rules, sizeof score.rules);
    memcpy(score.name, player->name.text, sizeof score.name);
    return score;
}

// A win is ranked by its time, which says nothing of a rival that led when time ran out, nor of a
// round that went on after its goal.
static Ending ending_for(const Sim *sim, const Ball *ball, Ending ending) {
    bool is_big_enough =
        sim->party != PARTY_VERSUS || ball->diameter_m >= sim->rules.goal_diameter_m;
    bool was_played_out = ending == ENDING_WON || ending == ENDING_STUCK;
    if (missions_go_on(sim) && was_played_out && sim->goal_tick)
        return is_big_enough ? ENDING_GOAL_MET : ENDING_TIME_UP;
    return ending == ENDING_WON && !sim_goal_is_met_by(sim, ball) ? ENDING_TIME_UP : ending;
}

// `replay` may be empty.
static WireResult keep_score(Stand *stand, int place, const Visitor *player, Ending ending,
                             FileData replay) {
    const Session *session = stand->world.session;
    const Sim *sim = session->round.sim;
    const Ball *ball = &sim->balls[place];
    ending = ending_for(sim, ball, ending);
    PlayedRound round = {score_of(stand, ball, player, ending), stand->stalls, stand->stall_count,
                         replay, screens_photograph(stand->world.screens, sim, ball)};
    uint32_t id = stand->latest_score = store_add(stand->store, &round);
    free(round.photo.bytes);
    log_line("score %u: %s, %.3f m, %s", id, round.score.name, round.score.diameter_m,
             store_ending_name(ending));
    WireResult result = {.score = id,
                         .won = ending == ENDING_WON || ending == ENDING_GOAL_MET,
                         .diameter_m = (float)ball->diameter_m,
                         .picked = (uint32_t)ball->picked_count};
    snprintf(result.likeness, sizeof result.likeness, "%s",
             likeness_of(ball->diameter_m, player->language));
    write_haul(&result, sim, ball, player->language);
    return result;
}

// Once all of a round's scores are in, as each may move the others.
static void add_rank(Stand *stand, WireResult *result, Words summary, Language language) {
    Rank rank = store_rank(stand->store, result->score, stand_today());
    result->rank = (uint32_t)rank.place;
    result->rank_of = (uint32_t)rank.of;
    if (!store_is_saved(stand->store))
        outcome_add_line(&summary, "%s", i18n_text("Not saved yet: keep your postcard", language));
    text_copy(result->summary, sizeof result->summary, summary.text);
}

// The last to play may have gone from the stand by now.
static const Visitor *player_in(const Stand *stand, int place) {
    return stand->queue.party[place] == stand->queue.current ? &stand->player
                                                             : queue_player(&stand->queue, place);
}

// The scores are on the disk before any phone or screen is told of them.
static void finish(Stand *stand, Ending ending) {
    const StandWorld *world = &stand->world;
    Round *round = &world->session->round;
    supervisor_allow_pause(SLOW_DISK_S);
    Error error;
    FileData replay = round_remembered(round);
    if (world->record && !file_write(world->record, replay.bytes, replay.size, &error))
        log_warning("%s", error.text);

    WireResult results[SIM_MAX_BALLS] = {{0}};
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (player_in(stand, place))
            results[place] = keep_score(stand, place, player_in(stand, place), ending, replay);
    }
    const Ball *winner = sim_winner(round->sim);
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Visitor *player = player_in(stand, place);
        if (!player)
            continue;
        Words summary = outcome_summary(world->session, place, player->language);
        if (winner)
            text_copy(results[place].winner, sizeof results[place].winner,
                      world->session->players[winner - round->sim->balls].name);
        else if (round->sim->party == PARTY_VERSUS)
            outcome_add_line(&summary, "%s", i18n_text("A draw!", player->language));
        add_rank(stand, &results[place], summary, player->language);
    }
    stand->player.result = results[0];
    queue_finish_round(&stand->queue, results);
    session_enter(world->session, PHASE_RESULT);
}

void scoring_watch(Stand *stand) {
    const Round *round = &stand->world.session->round;
    const Sim *sim = round->sim;
    // One of a party who is stuck holds nobody up.
    const Coach *coach = stand->queue.is_party ? &(const Coach){0} : &round->coaches[0];
    if (coach->hinting && !stand->was_hinting && stand->stall_count < STORE_MOST_STALLS)
        stand->stalls[stand->stall_count++] = spot_of(sim, sim->balls);
    stand->was_hinting = coach->hinting;
    if (!coach->hinting || coach->hint.reason != HINT_NOTHING)
        stand->unstuck_s = sim_seconds(sim);

    if (sim->outcome != OUTCOME_PLAYING)
        finish(stand, sim->outcome == OUTCOME_WON    ? ENDING_WON
                      : sim->outcome == OUTCOME_LOST ? ENDING_LOST
                                                     : ENDING_TIME_UP);
    else if (stand->queue.must_end)
        finish(stand, stand->queue.ending);
    else if (sim_seconds(sim) - stand->unstuck_s >= STUCK_S)
        finish(stand, ENDING_STUCK);
}

// It has no replay, since the round's is not whole yet.
void scoring_leave(Stand *stand, int place) {
    const Session *session = stand->world.session;
    const Player *player = &session->players[place];
    if (!player->is_held || session->round.sim->balls[place].picked_count == 0)
        return;
    supervisor_allow_pause(SLOW_DISK_S);
    Visitor *visitor = queue_visitor(
        &stand->queue, player->holder.device == DEVICE_PHONE ? player->holder.id : QUEUE_KEYBOARD);
    Visitor leaver = {.language = visitor ? visitor->language : LANGUAGE_ENGLISH};
    memcpy(leaver.name.text, player->name, sizeof leaver.name.text);
    bool was_removed = visitor && visitor->remark == WIRE_REMARK_REMOVED;
    WireResult result = keep_score(stand, place, &leaver,
                                   was_removed ? ENDING_SKIPPED : ENDING_LEFT, (FileData){0});
    add_rank(stand, &result, (Words){""}, leaver.language);
    // The house phone is someone else's by now.
    if (visitor && strcmp(visitor->name.text, leaver.name.text) == 0)
        queue_give_result(&stand->queue, visitor, result);
}

void scoring_close(Stand *stand) {
    const Sim *sim = stand->world.session->round.sim;
    int picked = 0;
    for (int ball = 0; ball < (missions_have_rival(sim) ? 1 : SIM_MAX_BALLS); ball++)
        picked += sim->balls[ball].present ? sim->balls[ball].picked_count : 0;
    if (stand->queue.phase == QUEUE_ROUND && stand->show == SHOW_PLAYER && picked > 0)
        finish(stand, ENDING_SKIPPED);
}
