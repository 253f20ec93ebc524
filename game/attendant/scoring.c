#include "attendant/parts.h"

#include "base/log.h"
#include "keeper/keeper.h"
#include "play/status.h"
#include "sim/round.h"
#include "stand/likeness.h"

#include <string.h>

static const double STUCK_S = 8; // of the coach saying that nothing is left
static const double SLOW_DISK_S = 10;
enum { HAUL_LINES = 4 };

static Spot spot_of(const Sim *sim, const Ball *ball) {
    return (Spot){ball->pose.position.x, ball->pose.position.z, (float)ball->diameter_m,
                  (float)round_seconds(sim)};
}

// A line that does not fit is left out.
static void write_haul(WireResult *result, const Sim *sim, const Ball *ball, bool in_japanese) {
    Trophy trophies[HAUL_LINES];
    size_t length = 0;
    for (int i = 0, count = round_trophies(sim, ball, trophies, HAUL_LINES); i < count; i++) {
        size_t room = sizeof result->haul - length;
        size_t wanted = (size_t)snprintf(
            result->haul + length, room, "%s%s × %d", length ? "\n" : "",
            phrases_name_of(&sim->level->kinds.items[trophies[i].kind], in_japanese),
            trophies[i].count);
        length += wanted < room ? wanted : 0;
        result->haul[length] = '\0';
    }
}

static Score score_of(const Attendant *attendant, const Ball *ball, const Visitor *player,
                      Ending ending) {
    const Sim *sim = attendant->world.session->runner.sim;
    Spot end = spot_of(sim, ball);
    Score score = {.played_at = time(NULL),
                   .ending = ending,
                   .diameter_m = ball->diameter_m,
                   .seconds = round_seconds(sim),
                   .picked = ball->picked_count,
                   .stick_ratio = sim->rules.stick_ratio,
                   .growth = sim->rules.growth,
                   .round_seconds = sim->rules.seconds,
                   .end_x = end.x,
                   .end_z = end.z};
    score.day = store_day_of(score.played_at);
    // A ball that shared the level is not ranked against one that had it all.
    const char *suffix = attendant->stand.is_party ? STORE_PARTY_SUFFIX : "";
    snprintf(score.level, sizeof score.level, "%.*s%s",
             phrases_fitting_length(attendant->level_key, sizeof score.level - 1 - strlen(suffix)),
             attendant->level_key, suffix);
    memcpy(score.name, player->name.text, sizeof score.name);
    return score;
}

static uint16_t as_u16(int count) {
    return (uint16_t)(count < UINT16_MAX ? count : UINT16_MAX);
}

static WireResult keep_score(Attendant *attendant, int place, const Visitor *player,
                             Ending ending) {
    const Sim *sim = attendant->world.session->runner.sim;
    const Ball *ball = &sim->balls[place];
    ending = ending == ENDING_WON && !round_is_won_by(sim, ball) ? ENDING_TIME_UP : ending;
    PlayedRound round = {score_of(attendant, ball, player, ending), attendant->stalls,
                         attendant->stall_count, attendant->recording,
                         screens_photograph(attendant->world.screens, sim, ball)};
    uint32_t id = attendant->latest_score = store_add(attendant->store, &round);
    free(round.photo.bytes);
    log_line("score %u: %s, %.3f m, %s", id, round.score.name, round.score.diameter_m,
             store_ending_name(ending));
    WireResult result = {.score = id,
                         .won = ending == ENDING_WON,
                         .diameter_m = (float)ball->diameter_m,
                         .picked = (uint32_t)ball->picked_count};
    snprintf(result.likeness, sizeof result.likeness, "%s",
             likeness_of(ball->diameter_m, player->in_japanese));
    write_haul(&result, sim, ball, player->in_japanese);
    return result;
}

// The scores are on the disk before any phone or screen is told of them.
static void finish(Attendant *attendant, Ending ending) {
    const AttendantWorld *world = &attendant->world;
    Runner *runner = &world->session->runner;
    keeper_excuse(SLOW_DISK_S);
    Error error;
    if (!recorder_close(&runner->recorder, runner->sim, &error) ||
        (world->record &&
         !file_write(world->record, attendant->recording.bytes, attendant->recording.size, &error)))
        log_warning("%s", error.text);

    WireResult results[SIM_MAX_BALLS] = {{0}};
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        // The last to play may have gone from the stand by now.
        bool is_current = attendant->stand.party[place] == attendant->stand.current;
        const Visitor *player =
            is_current ? &attendant->player : stand_player(&attendant->stand, place);
        if (player)
            results[place] = keep_score(attendant, place, player, ending);
    }
    for (WireResult *result = results; result < results + SIM_MAX_BALLS; result++) {
        Rank rank = result->diameter_m > 0
                        ? store_rank(attendant->store, result->score, attendant_today())
                        : (Rank){0};
        result->rank = as_u16(rank.place);
        result->rank_of = as_u16(rank.of);
    }
    attendant->player.result = results[0];
    stand_finish_round(&attendant->stand, results);
    session_enter(world->session, PHASE_RESULT);
}

void scoring_watch(Attendant *attendant) {
    const Runner *runner = &attendant->world.session->runner;
    const Sim *sim = runner->sim;
    // One of a party who is stuck holds nobody up.
    const Coach *coach = attendant->stand.is_party ? &(const Coach){0} : &runner->coaches[0];
    if (coach->hinting && !attendant->was_hinting && attendant->stall_count < STORE_MOST_STALLS)
        attendant->stalls[attendant->stall_count++] = spot_of(sim, sim->balls);
    attendant->was_hinting = coach->hinting;
    if (!coach->hinting || coach->hint.reason != HINT_NOTHING)
        attendant->unstuck_s = round_seconds(sim);

    if (sim->outcome != OUTCOME_PLAYING)
        finish(attendant, sim->outcome == OUTCOME_WON ? ENDING_WON : ENDING_TIME_UP);
    else if (attendant->stand.must_end)
        finish(attendant, attendant->stand.ending);
    else if (round_seconds(sim) - attendant->unstuck_s >= STUCK_S)
        finish(attendant, ENDING_STUCK);
}
