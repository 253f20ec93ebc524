#include "rounds.h"

#include "sim/outcome.h"
#include "testing.h"

Round round_of(Level *level, uint64_t seed) {
    Error error;
    SimSettings settings = sim_settings(level);
    settings.seed = seed;
    Round round = {level, .sim = sim_create(level, &settings, &error)};
    require(round.sim, "%s", error.text);
    coach_begin(&round.coach, round.sim, 0);
    return round;
}

void round_end(Round *round) {
    coach_destroy(&round->coach);
    sim_destroy(round->sim);
    level_destroy(round->level);
}

void round_step(Round *round, Input input) {
    for (int i = 0; i < round->coach.command_count; i++)
        round->was_lifted_out |= round->coach.commands[i].type == COMMAND_LIFT_OUT;
    sim_step(round->sim, &(TickInput){{input}, round->coach.commands, round->coach.command_count});
    coach_watch(&round->coach, round->sim);
}

bool round_play(Round *round, Skill skill, bool hints, double seconds) {
    Sim *sim = round->sim;
    Bot *bot = bot_create(sim, 0, skill, NULL);
    while (sim->outcome == OUTCOME_PLAYING && !bot_has_given_up(bot, sim) &&
           sim_seconds(sim) < seconds)
        round_step(round, bot_input(bot, sim, hints ? &round->coach : NULL));
    bot_destroy(bot);
    return sim->outcome == OUTCOME_WON;
}
