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

static Spot spot_of(const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    return (Spot){ball->pose.position.x, ball->pose.position.z, (float)ball->diameter_m,
                  (float)round_seconds(sim)};
}

// A line that does not fit is left out.
static void write_haul(WireResult *result, const Sim *sim, bool in_japanese) {
    Trophy trophies[HAUL_LINES];
    size_t length = 0;
    for (int i = 0, count = round_trophies(sim, &sim->balls[0], trophies, HAUL_LINES); i < count;
         i++) {
        size_t room = sizeof result->haul - length;
        size_t wanted = (size_t)snprintf(
            result->haul + length, room, "%s%s × %d", length ? "\n" : "",
            phrases_name_of(&sim->level->kinds.items[trophies[i].kind], in_japanese),
            trophies[i].count);
        length += wanted < room ? wanted : 0;
        result->haul[length] = '\0';
    }
}

static Score score_of(const Attendant *attendant, Ending ending) {
    const Sim *sim = attendant->world.session->runner.sim;
    Spot end = spot_of(sim);
    Score score = {.played_at = time(NULL),
                   .ending = ending,
                   .diameter_m = sim->balls[0].diameter_m,
                   .seconds = round_seconds(sim),
                   .picked = sim->balls[0].picked_count,
                   .stick_ratio = sim->rules.stick_ratio,
                   .growth = sim->rules.growth,
                   .round_seconds = sim->rules.seconds,
                   .end_x = end.x,
                   .end_z = end.z};
    score.day = store_day_of(score.played_at);
    memcpy(score.level, attendant->level_key, sizeof score.level);
    memcpy(score.name, attendant->player.name.text, sizeof score.name);
    return score;
}

static uint16_t as_u16(int count) {
    return (uint16_t)(count < UINT16_MAX ? count : UINT16_MAX);
}

// The score is on the disk before any phone or screen is told of it.
static void finish(Attendant *attendant, Ending ending) {
    const AttendantWorld *world = &attendant->world;
    Runner *runner = &world->session->runner;
    const Sim *sim = runner->sim;
    keeper_excuse(SLOW_DISK_S);
    Error error;
    if (!recorder_close(&runner->recorder, sim, &error) ||
        (world->record &&
         !file_write(world->record, attendant->recording.bytes, attendant->recording.size, &error)))
        log_warning("%s", error.text);
    PlayedRound round = {score_of(attendant, ending), attendant->stalls, attendant->stall_count,
                         attendant->recording, screens_photograph(world->screens, sim)};
    uint32_t id = attendant->latest_score = store_add(attendant->store, &round);
    free(round.photo.bytes);
    log_line("score %u: %s, %.3f m, %s", id, round.score.name, round.score.diameter_m,
             store_ending_name(ending));

    Rank rank = store_rank(attendant->store, id, round.score.day);
    WireResult result = {id,
                         ending == ENDING_WON,
                         (float)round.score.diameter_m,
                         (uint32_t)round.score.picked,
                         as_u16(rank.place),
                         as_u16(rank.of),
                         "",
                         ""};
    snprintf(result.likeness, sizeof result.likeness, "%s",
             likeness_of(round.score.diameter_m, attendant->player.in_japanese));
    write_haul(&result, sim, attendant->player.in_japanese);
    attendant->player.result = result;
    stand_finish_round(&attendant->stand, &result);
    session_enter(world->session, PHASE_RESULT);
}

void scoring_watch(Attendant *attendant) {
    const Runner *runner = &attendant->world.session->runner;
    const Sim *sim = runner->sim;
    const Coach *coach = &runner->coach;
    if (coach->hinting && !attendant->was_hinting && attendant->stall_count < STORE_MOST_STALLS)
        attendant->stalls[attendant->stall_count++] = spot_of(sim);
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
