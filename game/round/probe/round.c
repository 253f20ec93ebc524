// What can be measured of the round as a whole.
#include "round/probe/internal.h"
#include "sim/missions.h"
#include "sim/outcome.h"

enum { OUTCOME, SECONDS, LEFT, AWAKE, LIVE, LEADER, STARS, SCORE, CLOCK };

static double round_fact(const Sim *sim, int index, int which) {
    (void)index;
    return (double[]){sim->outcome,
                      sim_seconds(sim),
                      sim->props_left,
                      sim->awake.count + sim->debris.count,
                      physics_live_count(sim->physics),
                      (double)(sim_leader(sim) - sim->balls),
                      missions_stars(sim),
                      missions_score(sim),
                      sim_clock_s(sim)}[which];
}

const Gauge ROUND_GAUGES[] = {
    {"props.left", round_fact, LEFT, PLAIN, NULL},
    {"props.awake", round_fact, AWAKE, PLAIN, NULL},
    {"round.outcome", round_fact, OUTCOME, PLAIN, "playing won timeout lost"},
    {"round.seconds", round_fact, SECONDS, PLAIN, NULL},
    {"round.stars", round_fact, STARS, PLAIN, NULL},
    {"round.score", round_fact, SCORE, PLAIN, NULL},
    {"round.clock", round_fact, CLOCK, PLAIN, NULL},
    {"round.leader", round_fact, LEADER, PLAIN, NULL},
    {"round.live_bodies", round_fact, LIVE, PLAIN, NULL},
    {0},
};
