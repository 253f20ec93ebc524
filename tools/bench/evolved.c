// The evolved player against the casual bot and the expert, where it has never trained.
#include "benchmarks.h"
#include "core/parallel.h"
#include "planner/bot/bot.h"
#include "samples.h"
#include "sim/sim.h"
#include "train/training_room.h"

enum { CONTESTS = 40, ROUND_TICKS = 90 * SIM_TICK_HZ, FIRST_SEED = 9001 };

// Every shipped level, and the missions in which taking anything is right. Generated rooms make up
// the rest: a training draws its own from 2⁶⁴ seeds.
static const char *const LEVELS[] = {
    "desk",       "room",           "garden",        "town",        "shrine",
    "world",      "tea-time",       "pocket-money",  "domino-dash", "fruit-salad",
    "market-day", "midnight-feast", "lantern-walk",  "flower-show", "ice-rink",
    "rush-hour",  "night-shift",    "grand-lantern", "pinball",     "harvest"};

static const Skill SKILLS[] = {SKILL_EVOLVED, SKILL_CASUAL, SKILL_EXPERT};
enum { EVOLVED, CASUAL, EXPERT };

typedef struct {
    const NeuralNetwork *network;
    double diameter_m[COUNT_OF(SKILLS)], spent_us[COUNT_OF(SKILLS)], ticks[COUNT_OF(SKILLS)];
    bool was_played;
    Error error;
} Contest;

// With the coach and its hints, as in the game. No goal or clock cuts the round short.
static bool play(Contest *contest, const Level *level, int seed, int player) {
    SimSettings settings = sim_settings(level);
    settings.seed = (uint64_t)seed;
    settings.rules.keep_rolling = true;
    settings.rules.seconds = 0;
    settings.rules.goal_diameter_m = 1e5;
    Sim *sim = sim_create(level, &settings, &contest->error);
    if (!sim)
        return false;
    Coach coach = {0};
    coach_begin(&coach, sim, 0);
    Bot *bot = bot_create(sim, 0, SKILLS[player], contest->network);
    while (sim->outcome == OUTCOME_PLAYING && sim->tick < ROUND_TICKS) {
        double began_us = samples_clock_us();
        Input input = bot_input(bot, sim, &coach);
        contest->spent_us[player] += samples_clock_us() - began_us;
        sim_step(sim, &(TickInput){{input}, coach.commands, coach.command_count});
        coach_watch(&coach, sim);
    }
    contest->diameter_m[player] = sim->balls[0].diameter_m;
    contest->ticks[player] = sim->tick;
    bot_destroy(bot);
    coach_destroy(&coach);
    sim_destroy(sim);
    return true;
}

static void hold_contest(void *contests, int index) {
    Contest *contest = (Contest *)contests + index;
    char *text = index < COUNT_OF(LEVELS) ? NULL : training_room_text((uint64_t)FIRST_SEED + index);
    Level *level = text ? level_parse("a generated room", text, &contest->error)
                        : level_load(LEVELS[index], &contest->error);
    contest->was_played = level != NULL;
    for (int player = 0; player < COUNT_OF(SKILLS) && contest->was_played; player++)
        contest->was_played = play(contest, level, FIRST_SEED + index, player);
    level_destroy(level);
    free(text);
}

static int wins_against(const Contest *contests, int count, int other) {
    int wins = 0;
    for (const Contest *contest = contests; contest < contests + count; contest++)
        wins += contest->diameter_m[EVOLVED] > contest->diameter_m[other];
    return wins;
}

static double tick_us(const Contest *contests, int player) {
    double spent_us = 0, ticks = 0;
    for (const Contest *contest = contests; contest < contests + CONTESTS; contest++) {
        spent_us += contest->spent_us[player];
        ticks += contest->ticks[player];
    }
    return spent_us / ticks;
}

static void add_results(Results *results, const Contest *contests) {
    LIST_PUSH(*results, (Result){"evolved.bigger_than_casual", "rounds",
                                 wins_against(contests, CONTESTS, CASUAL), CONTESTS,
                                 "all that were played", .least_ours = 30});
    LIST_PUSH(*results, (Result){"evolved.bigger_than_expert", "rounds",
                                 wins_against(contests, CONTESTS, EXPERT), CONTESTS,
                                 .against = "all that were played"});
    for (int other = CASUAL; other <= EXPERT; other++)
        LIST_PUSH(*results,
                  (Result){results_name("evolved.shipped_over_%s", bot_skill_name(SKILLS[other])),
                           "rounds", wins_against(contests, COUNT_OF(LEVELS), other),
                           COUNT_OF(LEVELS), .against = "the shipped levels among them"});
    LIST_PUSH(*results, (Result){"evolved.tick", "us", tick_us(contests, EVOLVED),
                                 tick_us(contests, EXPERT), "the expert's", .most_ratio = 0.2});
}

bool evolved_measure(Results *results, Error *error) {
    NeuralNetwork network;
    if (!network_load(&network, NULL, error))
        return false;
    Contest *contests = memory_zeroed(CONTESTS, sizeof *contests);
    for (int i = 0; i < CONTESTS; i++)
        contests[i].network = &network;
    parallel_run(&(ParallelJob){.count = CONTESTS, .context = contests, .work = hold_contest});
    bool ok = true;
    for (int i = 0; i < CONTESTS && ok; i++)
        ok = contests[i].was_played || error_set(error, "%s", contests[i].error.text);
    if (ok)
        add_results(results, contests);
    free(contests);
    network_destroy(&network);
    return ok;
}
