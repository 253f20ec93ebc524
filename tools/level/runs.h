// Many rounds by the bot, spread over processes, since Bullet keeps state for a whole
// process. The results do not depend on how many run at once.
#pragma once

#include "core/json/writer.h"
#include "core/options.h"
#include "planner/bot/bot.h"
#include "sim/sim.h"

typedef enum {
    RUN_WON,      // perhaps after the level's clock had run out
    RUN_GAVE_UP,  // it was getting nowhere
    RUN_TOO_SLOW, // it was stopped at the limit
    RUN_LOST,     // by the mission's own rule
    RUN_PROVED,   // these two are the proof's answers, where nothing was played
    RUN_REJECTED,
} RunEnd;

typedef struct {
    uint64_t seed;
    RunEnd end;
    bool in_time;   // it won, and within the clock if there is one
    double seconds; // to the goal, where it was met
    double diameter_m;
    int picked_count;
    double longest_wait_s; // for a pickup
    int stars;
    double score; // as missions_score gives it
} Run;

typedef struct {
    const Level *level;
    SimSettings settings; // the seed is the first run's, and the rest count on from it
    Skill skill;
    int count, jobs;
    double limit_s;   // the bot plays on past the level's clock, up to this
    bool keeps_clock; // unless this is set, for a round that is scored
    bool only_proves; // and does not play
    const char *task; // shown with the progress on standard error; NULL for none
} BotBatch;

typedef LIST(Run) Runs;

typedef struct {
    int count, ends[RUN_REJECTED + 1], in_time;
    int stars[4];                // how many runs earned each number
    double fastest_s, slowest_s; // of the wins
    double median_s;             // INFINITY unless over half were won
} Tally;

// What check and tune both take from the command line.
typedef struct {
    int seed, jobs;
    OptionList sets;
    const char *skill;
} BatchOptions;

// clang-format off
#define BATCH_OPTIONS(chosen)                                                                      \
    {"seed", "N", "the first seed (1)", .integer = &(chosen).seed, .max = 2147483647},             \
    {"set", "NAME=VALUE", "override a rule or a tuning number", .list = &(chosen).sets},           \
    {"jobs", "N", "runs at once (one a core)", .integer = &(chosen).jobs, .min = 1, .max = 1024}
// clang-format on

// Sets the level, the settings, the skill and the jobs.
bool runs_prepare(BotBatch *batch, const Level *level, const BatchOptions *chosen, Error *error);

// Fails where a seed leaves too little room for scatter, or a process dies.
bool runs_play(const BotBatch *batch, Runs *runs, Error *error);

// Call it first in main. In a process that runs_play started, does its share and returns true.
bool runs_work_for_parent(void);
Tally runs_tally(const Runs *runs);

// Members of an object that is open.
void runs_write(JsonWriter *writer, const Runs *runs, Skill skill);
