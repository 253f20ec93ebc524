// Reads a replay, and feeds it to a round tick by tick.
#pragma once

#include "core/file.h"
#include "platform/paths.h"
#include "sim/sim.h"

typedef struct {
    size_t at;
    int run_left;
    Input inputs[SIM_MAX_BALLS];
} ReplayCursor;

typedef struct {
    const char *path;
    FileData data;
    Arena texts;

    int format, sim_version;
    uint64_t seed, level_fingerprint;
    const char *level_name, *level_source, *physics;
    const char *props_folder; // NULL where it was recorded without --props
    PathList models;          // the names of the files in that
    size_t first_record;
    int tick_count;

    bool complete; // it has its ending, which gives the next four
    Outcome outcome;
    double diameter_m;
    int picked_count;
    uint64_t hash;

    ReplayCursor cursor;
    LIST(Command) commands;
    LIST(Drawing) drawings; // of those
    bool hides_gifts;       // the round goes the same without them
} Replay;

// A file that is cut short opens, with as many ticks as it holds whole.
bool replay_open(Replay *replay, const char *path, Error *error);

// Takes over `data`; `path` only names it in messages.
bool replay_parse(Replay *replay, const char *path, FileData data, Error *error);

// Accepts a zeroed replay, or one that failed to open.
void replay_close(Replay *replay);

// What to give level_load: a shipped level's name, the path that the level had, or else a file of
// the same name beside the replay.
bool replay_find_level(const Replay *replay, Path *level, Error *error);

// The same for the folder that --props named, where it did.
bool replay_find_props(const Replay *replay, Path *folder, Error *error);

// The seed, rules and tuning that it was recorded with. Fails where the level is another one or
// lacks a model of --props, and warns where it has only been edited since.
bool replay_settings(const Replay *replay, const Level *level, SimSettings *settings, Error *error);

// Writes it again for strangers: with no path, no file's name and no drawing. The round goes the
// same, but a level or models of one's own must then be named to play it.
void replay_write_public(const Replay *replay, FILE *file);

// Whether the round has ended in the state that was recorded.
bool replay_ends_as(const Replay *replay, const Sim *sim);

void replay_rewind(Replay *replay);

// The next tick's input, and the check that the state should have after it. Call it no more than
// `tick_count` times.
TickInput replay_next(Replay *replay, uint8_t *check);
