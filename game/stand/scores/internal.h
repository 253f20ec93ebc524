// What the store's files share. One connection holds two databases with the same tables: "main",
// in memory, takes every change, and hands it on to "disk" at once or when it can. Queries read
// both. While the file cannot be read, an empty database stands in as "disk".
#pragma once

#include "platform/paths.h"
#include "stand/scores/sql.h"
#include "stand/scores/store.h"

enum { STORE_APPLICATION_ID = 0x4b6f726f /* "Koro" */, STORE_FORMAT = 2 };

#define FORMAT_1_COLUMNS                                                                           \
    "id, level, name, played_at, day, ending, diameter_m, seconds, picked, stick_ratio, growth, "  \
    "round_seconds, end_x, end_z"
#define SCORE_COLUMNS FORMAT_1_COLUMNS ", rules"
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
    Error trouble;  // why changes wait in memory; empty while they do not
    bool is_full;   // that is the trouble, which attaching the file anew would not mend
    Error notice;   // of a file that was set aside, or deleted
    Error shortage; // of a disk so full that the reserve is being used
    int64_t reserve_bytes;
    bool log_has_rows; // a reader has kept the write-ahead log from being emptied
    double look_at_s;
};

typedef struct {
    int best_count;          // of each level, whose photos and replays are the last to go
    int64_t memory_bytes;    // for what waits in memory
    int64_t spare_bytes;     // wanted on the disk beyond what is to be written
    int64_t reserve_bytes;   // kept back for a full disk, at most
    int most_checked_scores; // more would delay a start; damage is then found where it is met
    int most_set_aside;      // in one run, or a failing disk would fill up with them
    int lock_wait_ms;
    double retry_s;
    double retry_share; // of the time, at most, goes into retries
} StoreTuning;

extern const StoreTuning STORE_TUNING;

// schema.c
void schema_create(Sql *sql, const char *database);
// From format 1.
void schema_migrate(Sql *sql, const char *database);

// rules.c
void rules_add_functions(Sql *sql);
// Gives each score that has none its rules, from its row and the replays.
void rules_fill(Sql *sql, const char *database);

// reserve.c
void reserve_open(Store *store);
// Gives up as much of the reserve as the disk lacks of `bytes`. Photos and replays leave the last
// quarter to the scores. Returns whether there is room now.
bool reserve_make_room(Store *store, int64_t bytes, bool is_for_files);
// Takes back, after a write, what it did not need of that.
void reserve_take_back(Store *store, int64_t earlier_bytes);
// Makes the reserve whole as the disk gets room, and keeps `shortage` true.
void reserve_tend(Store *store);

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
// Moves the write-ahead log into the file, unless a reader still needs it.
void database_empty_log(Store *store);
// Whether the file has been deleted or replaced since it was attached. That leaves a notice.
bool database_has_gone(Store *store);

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
