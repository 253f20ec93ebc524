// Runs rounds and keeps their records. The game and korokoro-sim both go through this, so that what
// one writes means the same to the other.
#pragma once

#include "base/histogram.h"
#include "base/options.h"
#include "coach/bot.h"
#include "record/profile.h"
#include "record/recorder.h"
#include "record/replay.h"

// Any of the paths may be NULL.
typedef struct {
    const char *level; // a name or a path; NULL takes the replay's
    LevelExtras extras;
    int seed;        // -1 for 1, or the replay's
    OptionList sets; // NAME=VALUE
    const char *replay, *record, *trace, *profile;
    bool trace_bodies;
    bool bot, no_hints;
    const char *skill; // the bot's; NULL is the expert, and naming one implies `bot`
    const char *party; // "together" or "versus"
    int players;       // bots take whichever of this many places are free
    const char *callers_input, *callers_output; // only so that no output is written over an input
} RunnerPlan;

// Rows for a program's option table.
// clang-format off
#define RUNNER_FILE(name, help, field) {name, "FILE", help, .text = &(field), .path = OPTION_PATH}
#define RUNNER_OPTIONS(plan)                                                                       \
    {"seed", "N", "decides where scattered props go (1)", .integer = &(plan).seed,                 \
     .max = 2147483647},                                                                           \
    {"set", "NAME=VALUE", "override a rule or a tuning number", .list = &(plan).sets},             \
    LEVEL_EXTRAS_OPTIONS((plan).extras),                                                           \
    {"bot", NULL, "the bot plays", .flag = &(plan).bot},                                           \
    {"skill", "SKILL", "the bot's: novice, casual or expert (expert)", .text = &(plan).skill},     \
    {"party", "MODE", "up to four balls: together or versus", .text = &(plan).party},              \
    {"players", "N", "with --party: bots make the balls up to N", .integer = &(plan).players,      \
     .min = 1, .max = SIM_MAX_BALLS},                                                              \
    {"no-hints", NULL, "give no hints", .flag = &(plan).no_hints},                                 \
    RUNNER_FILE("record", "write a replay of the last round", (plan).record),                      \
    RUNNER_FILE("replay", "play a replay; LEVEL may then be left out", (plan).replay),             \
    RUNNER_FILE("trace", "write one line of JSON for each tick", (plan).trace),                    \
    {"trace-bodies", NULL, "add the awake props to the trace", .flag = &(plan).trace_bodies},      \
    RUNNER_FILE("profile", "write the time of each stage, for Perfetto", (plan).profile)
// clang-format on

typedef struct {
    RunnerPlan plan;
    Level *level;
    LevelSources sources; // of the level that it started with, even one that failed to load
    Path found_level;     // the plan's level, where that came from a replay or a recasting
    Path found_props;     // the same for its --props
    SimSettings settings;
    Sim *sim;
    Coach coaches[SIM_MAX_BALLS]; // they watch even with hints off, to put props back
    bool hints;                   // may be changed at any time
    Skill skill;
    bool is_seated[SIM_MAX_BALLS]; // a person steers it, in this round and the next
    Bot *bots[SIM_MAX_BALLS];      // NULL where none plays
    LIST(Command) commands;        // for the next tick
    Drawing drawing;               // of one of those
    Histogram tick_us;
    FILE *trace;
    Recorder recorder;
    Replay replay;
    int diverged_at; // the first tick that differs from the replay; 0 while none has
    Profile profile;
    bool times_stages; // even with no file to write them to
} Runner;

// The runner must then stay where it is in memory.
bool runner_start(Runner *runner, const RunnerPlan *plan, Error *error);

// A new round of the same plan. The trace goes on from tick 1, and the recording starts again.
bool runner_restart(Runner *runner, Error *error);

// A round with other players, rules or surroundings than the last.
typedef struct {
    Level *level; // NULL: the same
    const char *level_name;
    SimSettings settings;
    bool bot;
    int players;
    Replay replay;      // zeroed, or open
    const char *record; // where its replay goes, or NULL
} Casting;

// On success it takes over the level and the replay, any recording ends, and only the first place
// is seated. On failure nothing has changed.
bool runner_recast(Runner *runner, const Casting *casting, Error *error);

// A new round of the same plan in another version of its level. It takes over `level` and `sim`.
void runner_reload(Runner *runner, Level *level, Sim *sim, const SimSettings *settings);

// Applies the plan's --seed and --set.
bool runner_override(const RunnerPlan *plan, SimSettings *settings, Error *error);

// The name or the full path that finds the level again.
Path runner_level_source(const Runner *runner);

// The round is won or timed out, its replay has run out, or its bot has given up.
bool runner_has_ended(const Runner *runner);

// A person takes a ball, or gives it up to a bot or to nobody.
void runner_seat(Runner *runner, int ball, bool is_seated);

// Giving acts on the next tick, and fails where a gift is already due on that.
bool runner_give(Runner *runner, int ball, const Drawing *drawing, int number);
void runner_take_back(Runner *runner, int number);

// Each input steers its ball, unless a replay or a bot does. Does nothing once the round has ended.
void runner_step_all(Runner *runner, const Input inputs[SIM_MAX_BALLS]);

static inline void runner_step(Runner *runner, Input first_balls) {
    runner_step_all(runner, (Input[SIM_MAX_BALLS]){first_balls});
}

// So that another program can follow the trace as it grows.
void runner_flush(Runner *runner);

// Closes the files and frees the round. Accepts a zeroed runner, or one that failed to start.
bool runner_finish(Runner *runner, Error *error);
