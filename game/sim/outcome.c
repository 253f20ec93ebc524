#include "sim/outcome.h"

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
static void climb_ladder(Sim *sim, Ball *ball) {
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

void sim_begin(Sim *sim) {
    const Level *level = sim->level;
    LIST_EACH (kind, level->goal_kinds)
        sim->kinds[*kind].is_goal = true;
    for (KindState *kind = sim->kinds; kind < sim->kinds + level->kinds.count; kind++) {
        kind->is_goal = !level->has_finish && sim->rules.goal_diameter_m == 0 &&
                        (kind->is_goal || level->goal_kinds.count == 0);
        sim->goal_count += kind->is_goal ? kind->prop_count : 0;
    }
    sim->goal_left = sim->goal_count;
    sim->props_left = sim->props.count;
    build_ladder(sim);
    climb_ladder(sim, &sim->balls[0]);
}

static bool has_won(const Sim *sim, const Ball *ball) {
    if (sim->finisher)
        return true;
    if (sim->rules.goal_diameter_m > 0)
        return sim_counted_diameter(sim, ball) >= sim->rules.goal_diameter_m;
    return sim->goal_count > 0 && sim->goal_left == 0;
}

const Ball *sim_leader(const Sim *sim) {
    if (sim->finisher)
        return &sim->balls[sim->finisher - 1];
    const Ball *largest = &sim->balls[0];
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
    return sim_is_won_by(sim, ball) && has_won(sim, ball);
}

void sim_check(Sim *sim) {
    for (Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            climb_ladder(sim, ball);
    }
    const Ball *leader = sim_leader(sim);
    bool is_late = sim->rules.seconds > 0 && sim->tick >= llround(sim->rules.seconds * SIM_TICK_HZ);
    if (has_won(sim, leader) || (is_late && sim->party == PARTY_VERSUS)) {
        sim->outcome = OUTCOME_WON;
        sim_emit(sim, EVENT_WON, leader, NO_PROP);
    } else if (is_late) {
        sim->outcome = OUTCOME_TIMEOUT;
        sim_emit(sim, EVENT_TIMEOUT, leader, NO_PROP);
    }
}

double sim_seconds(const Sim *sim) {
    return (double)sim->tick / SIM_TICK_HZ;
}

double sim_goal_diameter(const Sim *sim) {
    for (int rung = sim->ladder.count - 1; rung >= 0; rung--) {
        int kind = sim->ladder.items[rung];
        if (sim->kinds[kind].is_goal)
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
    float collected = sim->goal_count ? 1 - (float)sim->goal_left / sim->goal_count : 0;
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
