// A stand's scores, each with its replay and a picture of its ball, in one SQLite file. Nothing
// here stops play: where the disk cannot be used, scores are kept in memory and there is a warning.
// Use a store from one thread. docs/scores.md has the rest.
#pragma once

#include "base/file.h"
#include "base/memory.h"

#include <stdint.h>

enum { STORE_NAME_SIZE = 65, STORE_LEVEL_SIZE = 256, STORE_MOST_STALLS = 32 };

// Ends the level of a score that was made in a party.
#define STORE_PARTY_SUFFIX "+party"

typedef struct Store Store;

typedef enum {
    ENDING_WON,
    ENDING_TIME_UP,
    ENDING_STUCK, // nothing was left in reach
    ENDING_IDLE,
    ENDING_DROPPED,
    ENDING_LEFT,
    ENDING_SKIPPED, // by the operator
    ENDING_COUNT
} Ending;

// Where on the floor plan a ball was, and how big.
typedef struct {
    float x, z, diameter_m, seconds;
} Spot;

// Wins rank first, the quickest at the top; then the rest by size; then the earlier.
typedef struct {
    uint32_t id; // rising, with gaps; never used again
    char level[STORE_LEVEL_SIZE];
    char name[STORE_NAME_SIZE];
    int64_t played_at; // Unix seconds
    int day;           // the local date, as 20261225
    Ending ending;
    double diameter_m, seconds;
    int picked;
    double stick_ratio, growth, round_seconds; // the rules that it was played by
    float end_x, end_z;
    bool has_photo, has_replay; // older ones give way when the store is full
} Score;

typedef struct {
    Score score;        // but for its id and its last two fields
    const Spot *stalls; // where the player went long enough without a pickup to get a hint
    int stall_count;
    FileData replay, photo; // borrowed; either may be empty
} PlayedRound;

typedef struct {
    const char *level; // NULL: all
    int day;           // 0: all time
    bool newest_first; // otherwise by rank
    int offset, limit; // a limit of 0 is none
} ScoreQuery;

typedef LIST(Score) ScoreList;
typedef LIST(Spot) SpotList;

typedef struct {
    int place, of; // from 1
} Rank;

// Never fails. `cap_mib` limits what it keeps on the disk.
Store *store_open(const char *data_folder, int cap_mib);
void store_close(Store *store);

// Call it often; it costs nothing while all is well. It writes what waited in memory as soon as the
// disk can be used again.
void store_tend(Store *store);

// What is wrong with the disk or the file, with the remedy; NULL while all is well.
const char *store_warning(const Store *store);

// Changes whenever a score does.
uint32_t store_revision(const Store *store);

// The round is on the disk when this returns, unless there is a warning. Returns its id.
uint32_t store_add(Store *store, const PlayedRound *round);

bool store_find(Store *store, uint32_t id, Score *score);
// These two replace what the list held.
void store_list(Store *store, ScoreQuery query, ScoreList *scores);
void store_stalls(Store *store, ScoreQuery query, SpotList *stalls);
int store_count(Store *store, ScoreQuery query);

// Among the scores of its level: on one day, or of all time with 0.
Rank store_rank(Store *store, uint32_t id, int day);

// Calls `take` for each level that has a score.
void store_each_level(Store *store, void (*take)(void *context, const char *level), void *context);

// The caller frees the bytes.
bool store_replay(Store *store, uint32_t id, FileData *replay);
bool store_photo(Store *store, uint32_t id, FileData *png);

// These fail where there is no such score. Like a round, a change waits in memory if it must.
bool store_rename(Store *store, uint32_t id, const char *name, Error *error);
bool store_delete(Store *store, uint32_t id, Error *error);

// "won", "time up", ...
const char *store_ending_name(Ending ending);

int store_day_of(int64_t unix_seconds);
