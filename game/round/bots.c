#include "round/bots.h"

#include "sim/missions.h"

// At full pace the evolved player leaves people nothing. So in a party each eases off as it nears
// its own share of the best player's diameter, and the race stays close for anyone.
static const double EASES_OFF_AT[SIM_MAX_BALLS] = {0.85, 0.95, 0.85, 0.75};
static const double EASING_SPAN = 0.2;
static const float FASTEST_PACE = 0.9f, SLOWEST_PACE = 0.15f;

bool bots_read_options(Round *round, Error *error) {
    RoundOptions *options = &round->options;
    if (options->weights && !options->skill && !options->rival && !options->party)
        options->skill = bot_skill_name(SKILL_EVOLVED);
    options->bot |= options->skill != NULL;
    if (options->skill && !bot_skill_named(options->skill, &round->skill))
        return error_set(error, "--skill takes " SKILL_NAMES ", not \"%.64s\"", options->skill);
    return !options->rival || bot_skill_named(options->rival, &(Skill){0}) ||
           error_set(error, "--rival takes " SKILL_NAMES ", not \"%.64s\"", options->rival);
}

bool bots_load_network(Round *round, const RoundConfig *config, Error *error) {
    bool is_needed = round->skill == SKILL_EVOLVED || round->options.weights ||
                     config->players > 0 || config->level->mission.rival_pace > 0;
    return !is_needed || round->network.weights ||
           network_load(&round->network, round->options.weights, error);
}

// The first ball's bot plays a whole party, unless --rival names another.
static bool is_rival(const Round *round, int ball) {
    return !round->config.bot ||
           (ball > 0 && (round->options.rival || missions_have_rival(round->sim)));
}

static Skill skill_of(const Round *round, int ball) {
    Skill skill = round->sim->party == PARTY_TOGETHER ? SKILL_CASUAL : SKILL_EVOLVED;
    if (round->options.rival)
        bot_skill_named(round->options.rival, &skill);
    return is_rival(round, ball) ? skill : round->skill;
}

Bot *bots_create(const Round *round, int ball) {
    return bot_create(round->sim, ball, skill_of(round, ball), &round->network);
}

// The share of a full tilt that it may use.
static float pace_of(const Round *round, int ball) {
    const Sim *sim = round->sim;
    if (!is_rival(round, ball))
        return 1;
    if (round->options.rival_pace > 0)
        return (float)round->options.rival_pace;
    if (missions_have_rival(sim))
        return (float)sim->level->mission.rival_pace;
    double best_m = 0;
    for (int other = 0; other < SIM_MAX_BALLS; other++) {
        if (sim->balls[other].present && !(round->bots[other] && is_rival(round, other)))
            best_m = fmax(best_m, sim->balls[other].diameter_m);
    }
    if (skill_of(round, ball) != SKILL_EVOLVED || best_m == 0)
        return 1;
    // Growth is what is compared, or every rival would start eased off.
    double start_m = sim->level->ball.diameter_m, head_start_m = EASING_SPAN * start_m;
    double share = (sim->balls[ball].diameter_m - start_m) / (best_m - start_m + head_start_m);
    return glm_lerpc(FASTEST_PACE, SLOWEST_PACE,
                     (float)((share - EASES_OFF_AT[ball]) / EASING_SPAN + 1));
}

Input bots_input(const Round *round, int ball) {
    const Coach *coach = round->hints || !round->config.bot ? &round->coaches[ball] : NULL;
    Input input = bot_input(round->bots[ball], round->sim, coach);
    float pace = pace_of(round, ball);
    if (pace < 1) {
        input_set_move(&input, glms_vec2_scale(input_move(input), pace));
        input.buttons = 0;
    }
    return input;
}
