#include "sim/missions.h"

#include "sim/outcome.h"

#include <math.h>

static const float TOUCHING_R = 1.05f, LEAST_PUSH = 0.15f;

MissionType missions_scored_as(const Sim *sim) {
    return missions_type(sim)    ? missions_type(sim)
           : missions_go_on(sim) ? MISSION_SIZE
                                 : MISSION_RACE;
}

bool missions_would_go_on(const Level *level, Rules rules) {
    MissionType type = level->mission.type;
    return type == MISSION_FEW ||
           (rules.seconds > 0 && !level->has_finish &&
            (type == MISSION_SIZE || type == MISSION_MOST || (!type && rules.keep_rolling)));
}

bool missions_allow_pickup(const Sim *sim, const Ball *ball) {
    return sim->decider == NO_PROP &&
           (missions_type(sim) != MISSION_FEW || ball->picked_count < sim->level->mission.count);
}

// Those that are too big to stick.
static void note_touches(Sim *sim, const Ball *ball) {
    Hits hits = physics_near(sim->physics, ball->pose.position, TOUCHING_R * ball->radius_m,
                             (Filter){.layers = PHYSICS_LOOSE | PHYSICS_FIXED});
    LIST_EACH (hit, hits) {
        if (sim->decider == NO_PROP &&
            sim->kinds[sim->props.items[hit->tag].placement.kind].in_family)
            sim->decider = hit->tag;
    }
}

static double error_of(const Sim *sim) {
    return sim_counted_diameter(sim, sim_leader(sim)) / sim->rules.goal_diameter_m - 1;
}

// Letting go is no answer while the ball is nowhere near: a beginner does so to look round.
static bool has_stopped(Sim *sim, const TickInput *input) {
    double half_way_m = (sim->level->ball.diameter_m + sim->rules.goal_diameter_m) / 2;
    bool rests = sim_counted_diameter(sim, sim_leader(sim)) >= half_way_m;
    for (int ball = 0; ball < SIM_MAX_BALLS; ball++)
        rests &= !sim->balls[ball].present ||
                 glms_vec2_norm(input_move(input->inputs[ball])) < LEAST_PUSH;
    sim->resting_ticks = rests ? sim->resting_ticks + 1 : 0;
    return sim->resting_ticks >= MISSION_REST_S * SIM_TICK_HZ ||
           error_of(sim) > sim->level->mission.within;
}

bool missions_follow(Sim *sim, const TickInput *input) {
    MissionType type = missions_type(sim);
    bool is_over = false;
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present && type == MISSION_AVOID)
            note_touches(sim, ball);
        is_over |= ball->present && !missions_allow_pickup(sim, ball);
    }
    const Ball *rival = &sim->balls[1];
    is_over |= missions_have_rival(sim) && rival->present && sim->rules.goal_diameter_m > 0 &&
               rival->diameter_m >= sim->rules.goal_diameter_m;
    return is_over || (type == MISSION_EXACT && has_stopped(sim, input)) ||
           (type == MISSION_FEW && sim->props_left == 0) ||
           (type == MISSION_MOST && sim->goal_left == 0 && !sim->rules.keep_rolling);
}

double missions_score(const Sim *sim) {
    switch (missions_scored_as(sim)) {
    case MISSION_MOST:
        return sim->goal_count - sim->goal_left;
    case MISSION_BIGGEST:
        return sim->decider == NO_PROP ? 0 : sim_kind_of(sim, sim->decider)->volume_m3;
    case MISSION_EXACT:
        return fabs(error_of(sim));
    case MISSION_RACE:
    case MISSION_AVOID:
        return sim->goal_tick ? sim->goal_at_s : sim_clock_s(sim);
    default:
        return sim_counted_diameter(sim, sim_leader(sim));
    }
}

bool missions_score_beats(MissionType scored_as, double score, double other) {
    bool less_is_better =
        scored_as == MISSION_RACE || scored_as == MISSION_AVOID || scored_as == MISSION_EXACT;
    return less_is_better ? score < other : score > other;
}

// Counted from the largest, which is 0. The smallest stands for any that it lacks.
static double family_volume_m3(const Sim *sim, int place) {
    double volume_m3 = 0;
    for (int rung = sim->ladder.count - 1; rung >= 0 && place >= 0; rung--) {
        int kind = sim->ladder.items[rung];
        place -= sim->kinds[kind].is_goal;
        volume_m3 = sim->kinds[kind].is_goal ? sim->level->kinds.items[kind].volume_m3 : volume_m3;
    }
    return volume_m3;
}

double missions_score_for(const Sim *sim, int stars) {
    const Mission *mission = &sim->level->mission;
    MissionType type = missions_scored_as(sim);
    // A level that is scored by size has no stars for a race, with its clock taken off.
    bool is_as_written = mission->type || sim->level->rules.keep_rolling == (type == MISSION_SIZE);
    if (mission->stars[0] > 0 && is_as_written)
        return mission->stars[stars - 2];
    bool is_three = stars == 3;
    switch (type) {
    case MISSION_MOST:
        return fmin(ceil(mission->count * (is_three ? 2 : 1.5)), sim->goal_count);
    case MISSION_BIGGEST:
        return family_volume_m3(sim, !is_three);
    case MISSION_EXACT:
        return mission->within * (is_three ? 0.2 : 0.5);
    case MISSION_RACE:
    case MISSION_AVOID:
        return sim->rules.seconds * (is_three ? 1 : 2) / 3;
    default:
        return fmax(sim_goal_diameter(sim), sim->level->ball.diameter_m) * (is_three ? 1.5 : 1.25);
    }
}

int missions_stars_so_far(const Sim *sim) {
    int stars = sim->goal_tick > 0;
    while (stars > 0 && stars < 3 &&
           !missions_score_beats(missions_scored_as(sim), missions_score_for(sim, stars + 1),
                                 missions_score(sim)))
        stars++;
    return stars;
}
