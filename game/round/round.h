// Runs rounds and keeps their records. The game and korokoro-sim both go through this, so that what
// one writes means the same to the other.
#pragma once

#include "core/histogram.h"
#include "core/json/node.h"
#include "core/options.h"
#include "planner/bot/bot.h"
#include "round/config.h"
#include "round/profile.h"
#include "round/replay.h"
#include "round/replay_writer.h"
#include "round/trace.h"

typedef struct {
    RoundOptions options;
    RoundConfig config;   // of the round that is on. Starting it again is a restart
    LevelSources sources; // of the level that was loaded last, even one that failed to load
    Path level_name, found_props;
    SimSettings settings;
    const Level *level;
    const Sim *sim;
    Sim *stepped_sim; // the same, for round.c alone: only the simulation writes to itself
    bool kept_place;  // the first ball began where the carried one was
    int resumed_at;   // the tick at which a saved round was taken up; otherwise 0
    Coach coaches[SIM_MAX_BALLS]; // they watch even with hints off, to put props back
    bool hints;                   // may be changed at any time
    Skill skill;
    NeuralNetwork network; // of the evolved player, loaded for the first round that may need it
    bool is_seated[SIM_MAX_BALLS]; // a person steers it, in this round and the next
    Bot *bots[SIM_MAX_BALLS];      // NULL where none plays
    LIST(Command) commands;        // for the next tick
    Drawing drawing;               // of one of those
    Histogram tick_us;
    Trace trace;
    Recorder recorder, memory_recorder;
    FileData remembered; // what the second has written
    Replay replay;
    int diverged_at; // the first tick that differs from the replay; 0 while none has
    Profile profile;
    bool times_stages; // even with no file to write them to
} Round;

// Loads what the options name, and starts the first round. The struct must then stay where it is.
bool round_open(Round *round, const RoundOptions *options, Error *error);

// Every round begins here. It ends any recording, and takes over the config's level and replay. The
// trace goes on from tick 1. On failure nothing has changed, and the caller still owns both.
bool round_start(Round *round, const RoundConfig *config, Error *error);

// Before the first tick of a round for one ball: goes on from a saved round.
bool round_resume(Round *round, Node saved);

// The name or the full path that finds the level again.
Path round_level_source(const Round *round);

// A name, with no ending, for a file that is kept about the level with that source.
Path round_file_name_for(const char *level_source);

// The round is won, lost or timed out, its replay has run out, or its bot has given up.
bool round_has_ended(const Round *round);

// A person takes a ball, or gives it up to a bot or to nobody.
void round_seat(Round *round, int ball, bool is_seated);

// Giving acts on the next tick, and fails where a gift is already due on that.
bool round_give(Round *round, int ball, const Drawing *drawing, int number);
void round_take_back(Round *round, int number);
void round_rename_gift(Round *round, int number, const char *name);

// For the next tick.
void round_command(Round *round, Command command);

// Each input steers its ball, unless a replay or a bot does. Does nothing once the round has ended.
void round_step_all(Round *round, const Input inputs[SIM_MAX_BALLS]);

static inline void round_step(Round *round, Input first_balls) {
    round_step_all(round, (Input[SIM_MAX_BALLS]){first_balls});
}

// Call it before a round's first tick, to record that round in memory as well.
void round_remember(Round *round);

// Ends that recording. The bytes are the round's, and there are none where it was not begun.
FileData round_remembered(Round *round);

// So that another program can follow the trace as it grows.
void round_flush(Round *round);

// Closes the files and frees the round. Accepts a zeroed round, or one that failed to start.
bool round_close(Round *round, Error *error);
