// What the store's files share. One connection holds two databases with the same tables: "main",
// in memory, takes every change, and hands it on to "disk" at once or when it can. Queries read
// both. While the file cannot be read, an empty database stands in as "disk".
#pragma once

#include "base/paths.h"
#include "store/sql.h"
#include "store/store.h"

enum { STORE_APPLICATION_ID = 0x4b6f726f /* "Koro" */, STORE_FORMAT = 1 };

#define SCORE_COLUMNS                                                                              \
    "id, level, name, played_at, day, ending, diameter_m, seconds, picked, stick_ratio, growth, "  \
    "round_seconds, end_x, end_z"
#define RANK_ORDER "lost, merit, id"

struct Store {
    Sql sql;
    Path folder, path;
    int64_t cap_bytes;
    uint32_t last_id, revision;
    bool has_file;    // "disk" is the file, not the stand-in
    bool was_checked; // for damage, which is too slow to do at each retry
    int set_aside_count;
    double retry_at_s;
    Error trouble; // why changes wait in memory; empty while they do not
    Error notice;  // of a file that was set aside
};

typedef struct {
    int best_count;          // of each level, whose photos and replays are the last to go
    int64_t memory_bytes;    // for what waits in memory
    int64_t spare_bytes;     // wanted on the disk beyond what is to be written
    int most_checked_scores; // more would delay a start; damage is then found where it is met
    int most_set_aside;      // in one run, or a failing disk would fill up with them
    int lock_wait_ms;
    double retry_s;
    double retry_share; // of the time, at most, goes into retries
} StoreTuning;

extern const StoreTuning STORE_TUNING;

// schema.c
void schema_create(Sql *sql, const char *database);

// database.c
// Attaches the file anew, making it or setting a damaged one aside, or else the stand-in.
void database_connect(Store *store);
// Takes the failure of a statement, and leaves a "disk" that can be read.
void database_recover(Store *store);
// Fails the run of statements where the attached file is not of this format.
void database_check_format(Store *store);
void database_complain(Store *store, const char *problem, const char *remedy);
void database_complain_of(Store *store, int failure);
// Moves on to ids that no earlier run can have given, though nothing on the disk records them.
void database_skip_ids(Store *store);
void database_read_last_id(Store *store);

// writing.c
void writing_hold_round(Store *store, uint32_t id, const PlayedRound *round);
void writing_renumber(Store *store, uint32_t id, uint32_t new_id);
// Keeps what waits in memory apart from scores that another run wrote meanwhile.
void writing_avoid_clashes(Store *store);
// Moves what waits in memory to the file. Returns whether nothing is left.
bool writing_flush(Store *store);

// cap.c
int64_t cap_used_bytes(Sql *sql, const char *database);
void cap_enforce(Store *store, const char *database, int64_t most_bytes);

// salvage.c
// Copies what can still be read of a damaged file into memory.
void salvage_file(Store *store, const char *path);

// store.c
// After a run of statements that read: mends what made it fail, and says whether to run it again.
bool store_should_repeat(Store *store, int *attempts);

// Runs the block after it until its statements have not failed.
#define STORE_PERSIST(store)                                                                       \
    for (int attempts = 0, again = (store_tend(store), 1); again;                                  \
         again = store_should_repeat(store, &attempts))
