// Runs rounds and keeps their records. The game and korokoro-sim both go through this, so that what
// one writes means the same to the other.
#pragma once

#include "core/histogram.h"
#include "core/options.h"
#include "planner/bot/bot.h"
#include "round/profile.h"
#include "round/replay.h"
#include "round/replay_writer.h"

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
} RoundOptions;

// Rows for a program's option table.
// clang-format off
#define ROUND_FILE(name, help, field) {name, "FILE", help, .text = &(field), .path = OPTION_PATH}
#define ROUND_OPTIONS(plan)                                                                       \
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
    ROUND_FILE("record", "write a replay of the last round", (plan).record),                      \
    ROUND_FILE("replay", "play a replay; LEVEL may then be left out", (plan).replay),             \
    ROUND_FILE("trace", "write one line of JSON for each tick", (plan).trace),                    \
    {"trace-bodies", NULL, "add the awake props to the trace", .flag = &(plan).trace_bodies},      \
    ROUND_FILE("profile", "write the time of each stage, for Perfetto", (plan).profile)
// clang-format on

typedef struct {
    RoundOptions plan;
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
} Round;

// The round must then stay where it is in memory.
bool round_open(Round *round, const RoundOptions *plan, Error *error);

// A new round of the same plan. The trace goes on from tick 1, and the recording starts again.
bool round_restart(Round *round, Error *error);

// A round with other players, rules or surroundings than the last.
typedef struct {
    Level *level; // NULL: the same
    const char *level_name;
    SimSettings settings;
    bool bot;
    int players;
    Replay replay;      // zeroed, or open
    const char *record; // where its replay goes, or NULL
} RoundConfig;

// On success it takes over the level and the replay, any recording ends, and only the first place
// is seated. On failure nothing has changed.
bool round_recast(Round *round, const RoundConfig *casting, Error *error);

// A new round of the same plan in another version of its level. It takes over `level` and `sim`.
void round_reload(Round *round, Level *level, Sim *sim, const SimSettings *settings);

// Applies the plan's --seed and --set.
bool round_override(const RoundOptions *plan, SimSettings *settings, Error *error);

// The name or the full path that finds the level again.
Path round_level_source(const Round *round);

// The round is won or timed out, its replay has run out, or its bot has given up.
bool round_has_ended(const Round *round);

// A person takes a ball, or gives it up to a bot or to nobody.
void round_seat(Round *round, int ball, bool is_seated);

// Giving acts on the next tick, and fails where a gift is already due on that.
bool round_give(Round *round, int ball, const Drawing *drawing, int number);
void round_take_back(Round *round, int number);

// Each input steers its ball, unless a replay or a bot does. Does nothing once the round has ended.
void round_step_all(Round *round, const Input inputs[SIM_MAX_BALLS]);

static inline void round_step(Round *round, Input first_balls) {
    round_step_all(round, (Input[SIM_MAX_BALLS]){first_balls});
}

// So that another program can follow the trace as it grows.
void round_flush(Round *round);

// Closes the files and frees the round. Accepts a zeroed round, or one that failed to start.
bool round_close(Round *round, Error *error);
