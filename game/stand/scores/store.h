// A stand's scores, each with its replay and a picture of its ball, in one SQLite file. Nothing
// here stops play: where the disk cannot be used, scores wait in memory and there is a warning.
// Use a store from one thread. docs/scores.md has the rest.
#pragma once

#include "core/file.h"
#include "core/memory.h"
#include "rules/queue/ending.h"

#include <stdint.h>

enum {
    STORE_NAME_SIZE = 65,
    STORE_LEVEL_SIZE = 256,
    STORE_RULES_SIZE = 160,
    STORE_MOST_STALLS = 32
};

// Ends the level of a score that was made in a party.
#define STORE_PARTY_SUFFIX "+party"

typedef struct Store Store;

// Where on the floor plan a ball was, and how big.
typedef struct {
    float x, z, diameter_m, seconds;
} Spot;

// All that makes two rounds on one level fit to be compared.
typedef struct {
    double round_seconds, stick_ratio, growth;
    double goal_diameter_m; // 0 where it is a shipped level's own
    bool is_together, has_props, keeps_rolling;
    uint32_t tuning_digest; // 0 where none is changed
} ScoreRules;

// The rounds that are ranked against each other.
typedef struct {
    char level[STORE_LEVEL_SIZE], rules[STORE_RULES_SIZE];
} Board;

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
    bool has_photo, has_replay;   // older ones give way when the store is full
    char rules[STORE_RULES_SIZE]; // its board's; empty for a round that is on none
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
    const char *rules; // with a level: one board of it. NULL: all its rounds, ranked or not
} ScoreQuery;

typedef LIST(Score) ScoreList;
typedef LIST(Spot) SpotList;
typedef LIST(Board) BoardList;

typedef struct {
    int place, of; // from 1
} Rank;

// Never fails. `cap_mib` limits what it keeps on the disk.
Store *store_open(const char *data_folder, int cap_mib);
void store_close(Store *store);

// Call it often. It writes what waited in memory as soon as the disk can be used again, and notices
// a file that is deleted.
void store_tend(Store *store);

// What is wrong with the disk or the file, with the remedy; NULL while all is well.
const char *store_warning(const Store *store);

// Whether every score, rename and deletion so far is on the disk.
bool store_is_saved(Store *store);
// Changes whenever a score does.
uint32_t store_revision(const Store *store);

// Returns its id. A round with no pickups that was not won goes on no board.
uint32_t store_add(Store *store, const PlayedRound *round);

bool store_find(Store *store, uint32_t id, Score *score);
// These two replace what the list held.
void store_list(Store *store, ScoreQuery query, ScoreList *scores);
void store_stalls(Store *store, ScoreQuery query, SpotList *stalls);
int store_count(Store *store, ScoreQuery query);

// On its board: on one day, or of all time with 0. All zeros for a round that is on none.
Rank store_rank(Store *store, uint32_t id, int day);

// Those that have a score, by level. It replaces what the list held.
void store_boards(Store *store, BoardList *boards);

// The caller frees the bytes.
bool store_replay(Store *store, uint32_t id, FileData *replay);
bool store_photo(Store *store, uint32_t id, FileData *png);

// These fail where there is no such score. Like a round, a change waits in memory if it must.
bool store_rename(Store *store, uint32_t id, const char *name, Error *error);
bool store_delete(Store *store, uint32_t id, Error *error);

// "180 s, stick ratio 0.1, growth 2": how a board's rules are stored, and shown.
void store_write_rules(ScoreRules rules, char text[STORE_RULES_SIZE]);
// "won", "time up", ...
const char *store_ending_name(Ending ending);

int store_day_of(int64_t unix_seconds);
