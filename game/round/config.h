// What a round is played with. Its rules are put together here alone, in one order: the level's own
// or a replay's, then the command line's, then what was chosen in a menu or by a stand's operator.
#pragma once

#include "core/options.h"
#include "planner/bot/bot.h"
#include "round/replay.h"
#include "sim/sim.h"

// What the command line says of every round. Any of the paths may be NULL.
typedef struct {
    const char *level; // a name or a path; NULL takes the replay's
    LevelExtras extras;
    int seed;        // -1 for 1, or the replay's
    OptionList sets; // NAME=VALUE
    const char *replay, *record, *resume, *trace, *profile;
    bool trace_bodies;
    bool bot, no_hints;
    const char *skill; // the bot's; NULL is the expert, and naming one implies `bot`
    const char *rival; // the skill of the bots in other places; NULL is evolved, or casual together
    double rival_pace; // 0 for the usual
    const char *weights; // the evolved player's, or NULL for the shipped ones
    const char *party;   // "together" or "versus"
    int players;         // bots take whichever of this many places are free
    const char *callers_input, *callers_output; // only so that no output is written over an input
} RoundOptions;

// Rows for a program's option table.
// clang-format off
#define ROUND_FILE(name, help, field) {name, "FILE", help, .text = &(field), .path = OPTION_PATH}
#define ROUND_OPTIONS(opts)                                                                       \
    {"seed", "N", "decides where scattered props go (1)", .integer = &(opts).seed,                 \
     .max = 2147483647},                                                                           \
    {"set", "NAME=VALUE", "override a rule or a tuning number", .list = &(opts).sets},             \
    LEVEL_EXTRAS_OPTIONS((opts).extras),                                                           \
    {"bot", NULL, "the bot plays", .flag = &(opts).bot},                                           \
    {"skill", "SKILL", "the bot's: " SKILL_NAMES " (expert)", .text = &(opts).skill},              \
    {"rival", "SKILL", "of the bots in a party or a mission (evolved; casual together)",           \
     .text = &(opts).rival},                                                                       \
    {"rival-pace", "N", "their share of a full tilt, fixed; they dash only at 1", .number =               \
     &(opts).rival_pace, .min = 0.1, .max = 1},                                                    \
    ROUND_FILE("weights", "an evolved player of your own", (opts).weights),                       \
    {"party", "MODE", "up to four balls: together or versus", .text = &(opts).party},              \
    {"players", "N", "with --party: bots make the balls up to N", .integer = &(opts).players,      \
     .min = 1, .max = SIM_MAX_BALLS},                                                              \
    {"no-hints", NULL, "give no hints", .flag = &(opts).no_hints},                                 \
    ROUND_FILE("record", "write a replay of the last round", (opts).record),                      \
    ROUND_FILE("replay", "play a replay; LEVEL may then be left out", (opts).replay),             \
    ROUND_FILE("resume", "take up a saved round", (opts).resume),                                 \
    ROUND_FILE("trace", "write a line for each tick: CSV for FILE.csv, or else JSON", (opts).trace), \
    {"trace-bodies", NULL, "add the moving props to the trace", .flag = &(opts).trace_bodies},     \
    ROUND_FILE("profile", "write the time of each stage, for Perfetto", (opts).profile)
// clang-format on

enum { ROUND_USUAL_SECONDS = 180 };

typedef enum {
    CLOCK_AS_SET,
    CLOCK_NONE,
    CLOCK_LIMITED // to `seconds`, or else as set, or else to ROUND_USUAL_SECONDS
} RoundClock;

// All zeros changes nothing.
typedef struct {
    RoundClock clock;
    double seconds, stick_ratio, growth;
    bool chooses_party;
    Party party;
} RuleChoices;

typedef struct {
    Level *level;
    const char *level_name;  // as it was given to level_load
    const SimSettings *base; // in place of the level's own, for a tool that tries others; or NULL
    RuleChoices choices;
    Replay *replay;     // NULL: people or bots play
    bool ignores_flags; // --seed, --set and --party, so that a replay plays as it was recorded
    bool bot;           // plays the first ball
    int players;        // bots take whichever of this many places are free
    const char *record; // where its replay goes, or NULL
    bool keeps_seats;   // the last round's people play on; otherwise one person does
    const Ball *carried_ball; // of another round, whose place the first ball starts at; or NULL
} RoundConfig;

// Fails on a bad --set, or a replay of another level.
bool round_config_settings(const RoundConfig *config, const RoundOptions *options,
                           SimSettings *settings, Error *error);
