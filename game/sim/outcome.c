#include "sim/outcome.h"

#include "sim/missions.h"
#include "sim/sticking.h"

static const float GROWING_SHARE = 0.9f;

typedef struct {
    double volume_m3;
    int kind;
} Rung;

static int by_volume(const void *left, const void *right) {
    const Rung *a = left, *b = right;
    return a->volume_m3 != b->volume_m3 ? (a->volume_m3 > b->volume_m3 ? 1 : -1)
                                        : a->kind - b->kind;
}

static void build_ladder(Sim *sim) {
    LIST(Rung) rungs = {0};
    for (int kind = 0; kind < sim->level->kinds.count; kind++) {
        if (sim->kinds[kind].prop_count > 0)
            LIST_PUSH(rungs, (Rung){sim->level->kinds.items[kind].volume_m3, kind});
    }
    if (rungs.count > 1)
        qsort(rungs.items, (size_t)rungs.count, sizeof(Rung), by_volume);
    LIST_EACH (rung, rungs)
        LIST_PUSH(sim->ladder, rung->kind);
    LIST_FREE(rungs);
}

// What a ball can take from its start is no milestone.
void sim_climb_ladder(Sim *sim, Ball *ball) {
    double limit_m3 = sticking_limit_m3(sim->rules, ball->volume_m3);
    double first_limit_m3 =
        sticking_limit_m3(sim->rules, sphere_volume(sim->level->ball.diameter_m));
    for (int kind; (kind = sim_next_kind(sim, ball)) >= 0; ball->rungs_reached++) {
        double volume_m3 = sim->level->kinds.items[kind].volume_m3;
        if (volume_m3 > limit_m3)
            return;
        if (volume_m3 > first_limit_m3) {
            sim_emit(sim, EVENT_MILESTONE, ball, NO_PROP);
            sim->events.items[sim->events.count - 1].kind = kind;
        }
    }
}

static bool is_goal(const Sim *sim, int kind, bool is_listed) {
    const Level *level = sim->level;
    const Kind *its = &level->kinds.items[kind];
    if (missions_type(sim) == MISSION_MOST || missions_type(sim) == MISSION_BIGGEST)
        return sim->kinds[kind].in_family && its->volume_m3 >= level->mission.least_m3;
    return !level->has_finish && sim->rules.goal_diameter_m == 0 && !its->power &&
           !sim->kinds[kind].in_family && (is_listed || level->goal_kinds.count == 0);
}

void sim_begin(Sim *sim) {
    const Level *level = sim->level;
    LIST_EACH (kind, level->goal_kinds)
        sim->kinds[*kind].is_goal = true;
    LIST_EACH (kind, level->mission.kinds)
        sim->kinds[*kind].in_family = true;
    sim->least_goal_m3 = INFINITY;
    for (int index = 0; index < level->kinds.count; index++) {
        KindState *kind = &sim->kinds[index];
        kind->is_goal = is_goal(sim, index, kind->is_goal);
        if ((kind->is_goal || kind->in_family) && kind->prop_count > 0)
            sim->least_goal_m3 = fmin(sim->least_goal_m3, level->kinds.items[index].volume_m3);
        sim->goal_count += kind->is_goal ? kind->prop_count : 0;
        sim->props_left += level->kinds.items[index].power ? 0 : kind->prop_count;
    }
    sim->goal_left = sim->goal_count;
    sim->goal_spare = missions_type(sim) == MISSION_MOST ? sim->goal_count - level->mission.count
                      : missions_type(sim) == MISSION_BIGGEST ? sim->goal_count - 1
                                                              : 0;
    sim->decider = NO_PROP;
    build_ladder(sim);
    sim_climb_ladder(sim, &sim->balls[0]);
}

static bool meets_goal(const Sim *sim, bool is_over) {
    if (missions_type(sim) == MISSION_AVOID && sim->decider != NO_PROP)
        return false;
    if (missions_type(sim) == MISSION_EXACT)
        return is_over && missions_score(sim) <= sim->level->mission.within;
    if (sim->finisher)
        return true;
    if (sim->rules.goal_diameter_m > 0)
        return sim_counted_diameter(sim, sim_leader(sim)) >= sim->rules.goal_diameter_m;
    return sim->goal_count > 0 && sim->goal_left <= sim->goal_spare;
}

const Ball *sim_leader(const Sim *sim) {
    if (sim->finisher)
        return &sim->balls[sim->finisher - 1];
    const Ball *largest = &sim->balls[0];
    if (missions_have_rival(sim))
        return largest;
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present && (!largest->present || ball->volume_m3 > largest->volume_m3))
            largest = ball;
    }
    return largest;
}

double sim_counted_diameter(const Sim *sim, const Ball *ball) {
    if (sim->party != PARTY_TOGETHER)
        return ball->diameter_m;
    double volume_m3 = 0;
    for (ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++)
        volume_m3 += ball->present ? ball->volume_m3 : 0;
    return sphere_diameter(volume_m3);
}

int sim_rank(const Sim *sim, const Ball *ball) {
    const Ball *finisher = sim->finisher ? sim_leader(sim) : NULL;
    int rank = 1;
    for (const Ball *other = sim->balls; other < sim->balls + SIM_MAX_BALLS; other++)
        rank += other->present && (other == finisher || other->volume_m3 > ball->volume_m3);
    return ball == finisher ? 1 : rank;
}

const Ball *sim_winner(const Sim *sim) {
    const Ball *leader = sim_leader(sim);
    bool is_clear = sim->party == PARTY_VERSUS && (sim->finisher || leader->picked_count > 0);
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++)
        is_clear &= !ball->present || ball == leader || sim_rank(sim, ball) > 1;
    return is_clear ? leader : NULL;
}

bool sim_is_won_by(const Sim *sim, const Ball *ball) {
    return sim->outcome == OUTCOME_WON && (sim->party != PARTY_VERSUS || ball == sim_winner(sim));
}

bool sim_goal_is_met_by(const Sim *sim, const Ball *ball) {
    return sim_is_won_by(sim, ball) && sim->goal_tick;
}

// A goal that has been met stays so, whatever a crash then knocks off.
void sim_check(Sim *sim, const TickInput *input) {
    for (Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            sim_climb_ladder(sim, ball);
    }
    bool is_late = sim->rules.seconds > 0 &&
                   sim->tick - sim->stopped_ticks >= llround(sim->rules.seconds * SIM_TICK_HZ);
    bool is_decided = missions_follow(sim, input), is_over = is_late || is_decided;
    if (!sim->goal_tick && meets_goal(sim, is_over)) {
        sim->goal_tick = sim->tick;
        sim->goal_at_s = sim_clock_s(sim);
        is_over |= !missions_go_on(sim);
        if (!is_over)
            sim_emit(sim, EVENT_GOAL, sim_leader(sim), NO_PROP);
    }
    if (!is_over)
        return;
    bool is_won = sim->goal_tick || (!is_decided && sim->party == PARTY_VERSUS);
    sim->outcome = is_won ? OUTCOME_WON : is_decided ? OUTCOME_LOST : OUTCOME_TIMEOUT;
    sim_emit(sim,
             is_won       ? EVENT_WON
             : is_decided ? EVENT_LOST
                          : EVENT_TIMEOUT,
             sim_leader(sim), NO_PROP);
}

double sim_clock_s(const Sim *sim) {
    return (double)(sim->tick - sim->stopped_ticks) / SIM_TICK_HZ;
}

double sim_time_left_s(const Sim *sim) {
    return sim->rules.seconds > 0 ? fmax(sim->rules.seconds - sim_clock_s(sim), 0) : INFINITY;
}

double sim_seconds(const Sim *sim) {
    return (double)sim->tick / SIM_TICK_HZ;
}

double sim_goal_diameter(const Sim *sim) {
    int spare = sim->goal_spare;
    for (int rung = sim->ladder.count - 1; rung >= 0; rung--) {
        int kind = sim->ladder.items[rung];
        spare -= sim->kinds[kind].is_goal ? sim->kinds[kind].prop_count : 0;
        if (spare < 0)
            return sticking_diameter_for(sim->rules, sim->level->kinds.items[kind].volume_m3);
    }
    return sim->rules.goal_diameter_m;
}

static float course_progress(const Sim *sim) {
    int barriers = 0;
    LIST_EACH (landmark, sim->landmarks)
        barriers +=
            landmark->feature.role == FEATURE_BARRIER || landmark->feature.role == FEATURE_GATE;
    return sim->finisher ? 1 : (float)sim->opened_count / (float)(barriers + 1);
}

float sim_progress(const Sim *sim, const Ball *ball) {
    if (sim->level->has_finish)
        return course_progress(sim);
    double start_m = sim->level->ball.diameter_m, goal_m = sim_goal_diameter(sim);
    float collected = sim->goal_count ? fminf((float)(sim->goal_count - sim->goal_left) /
                                                  (float)(sim->goal_count - sim->goal_spare),
                                              1)
                                      : 0;
    if (missions_type(sim) == MISSION_MOST)
        return collected;
    if (goal_m <= start_m)
        return sim->outcome == OUTCOME_WON ? 1 : collected;
    float grown = glm_clamp_zo(
        (float)(log(sim_counted_diameter(sim, ball) / start_m) / log(goal_m / start_m)));
    return sim->goal_count ? glm_lerp(collected, grown, GROWING_SHARE) : grown;
}

int sim_next_kind(const Sim *sim, const Ball *ball) {
    return ball->rungs_reached < sim->ladder.count ? sim->ladder.items[ball->rungs_reached] : -1;
}

int sim_trophies(const Sim *sim, const Ball *ball, Trophy *trophies, int most) {
    int found = 0;
    for (int rung = ball->rungs_reached - 1; rung >= 0 && found < most; rung--) {
        Trophy trophy = {sim->ladder.items[rung], 0};
        for (int prop = ball->newest_prop; prop != NO_PROP;
             prop = sim->props.items[prop].stuck_before)
            trophy.count += sim->props.items[prop].placement.kind == trophy.kind;
        if (trophy.count > 0)
            trophies[found++] = trophy;
    }
    return found;
}
