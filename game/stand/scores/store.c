// The store's life, its changes, and its retries.
#include "stand/scores/internal.h"

#include "core/log.h"
#include "platform/clock.h"
#include "platform/signals.h"

#include <math.h>
#include <string.h>
#include <time.h>

const StoreTuning STORE_TUNING = {
    .best_count = 10,
    .memory_bytes = 32 << 20,
    .spare_bytes = 128 << 10,
    .reserve_bytes = 16 << 20,
    .most_checked_scores = 150000,
    .most_set_aside = 10,
    .lock_wait_ms = 100,
    .retry_s = 1,
    .retry_share = 0.005,
};

// Stored as they are written here.
static const char *const ENDING_NAMES[ENDING_COUNT] = {
    "won", "time up", "stuck", "idle", "dropped", "left", "skipped", "goal met", "lost"};

const char *store_ending_name(Ending ending) {
    return (unsigned)ending < ENDING_COUNT ? ENDING_NAMES[ending] : "unknown";
}

int store_day_of(int64_t unix_seconds) {

    struct tm date;
    if (!clock_local_time(unix_seconds, &date))
        return 19700101;
    return (date.tm_year + 1900) % 10000 * 10000 + (date.tm_mon + 1) * 100 + date.tm_mday;
}

static bool is_troubled(const Store *store) {
    return store->trouble.text[0];
}

// Logs a change in the trouble, and plans the next try.
static void take_stock(Store *store, const Error *before, double started_s) {
    if (strcmp(before->text, store->trouble.text) != 0) {
        if (is_troubled(store))
            log_warning("%s", store->trouble.text);
        else
            log_line("%s: scores are being saved again", store->path.text);
    }
    // A lock is waited for once, not at every try.
    sqlite3_busy_timeout(store->sql.db, is_troubled(store) ? 0 : STORE_TUNING.lock_wait_ms);
    double now_s = clock_seconds();
    double wait_s = fmax(STORE_TUNING.retry_s, (now_s - started_s) / STORE_TUNING.retry_share);
    store->retry_at_s = now_s + fmin(wait_s, 10 * STORE_TUNING.retry_s);
}

static bool save(Store *store) {
    Error before = store->trouble;
    double started_s = clock_seconds();
    int64_t reserve_bytes = store->reserve_bytes;
    if (database_has_gone(store) || (is_troubled(store) && !store->is_full) || !store->has_file) {
        reserve_make_room(store, STORE_TUNING.spare_bytes, false); // even reading needs some
        database_connect(store); // the disk may be writable again, or the file another
    }
    bool saved = writing_flush(store);
    reserve_take_back(store, reserve_bytes);
    reserve_tend(store);
    take_stock(store, &before, started_s);
    return saved;
}

bool store_should_repeat(Store *store, int *attempts) {
    if (!store->sql.failure)
        return false;
    Error before = store->trouble;
    double started_s = clock_seconds();
    database_recover(store);
    writing_flush(store);
    take_stock(store, &before, started_s);
    return ++*attempts < 3;
}

void store_tend(Store *store) {
    double now_s = clock_seconds();
    if (is_troubled(store) && now_s >= store->retry_at_s)
        save(store);
    if (now_s < store->look_at_s)
        return;
    store->look_at_s = now_s + STORE_TUNING.retry_s;
    if (database_has_gone(store))
        save(store);
    if (store->log_has_rows)
        database_empty_log(store);
    reserve_tend(store);
}

Store *store_open(const char *data_folder, int cap_mib) {
    signals_survive_failed_writes(); // a limit on file size is a full disk, not a reason to die
    Store *store = memory_zeroed(1, sizeof *store);
    store->folder = paths_format("%s", data_folder);
    store->path = paths_format("%s/scores.db", data_folder);
    store->cap_bytes = (int64_t)(cap_mib > 1 ? cap_mib : 1) << 20;
    store->revision = 1;

    Sql *sql = &store->sql;
    sql->failure = sqlite3_open_v2(
        ":memory:", &sql->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI, NULL);
    rules_add_functions(sql);
    reserve_open(store);
    sqlite3_db_config(sql->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(sql->db, STORE_TUNING.lock_wait_ms);
    sql_run(sql, "PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON");
    schema_create(sql, "main");
    sql_run(sql, "CREATE TABLE main.edits (score INTEGER PRIMARY KEY, name TEXT);"
                 "CREATE TEMP VIEW deleted AS SELECT score FROM main.edits WHERE name IS NULL;"
                 "CREATE TEMP TABLE best (id INTEGER PRIMARY KEY);"
                 "CREATE TEMP TABLE latest (id INTEGER PRIMARY KEY);"
                 "CREATE TEMP TABLE going (id INTEGER PRIMARY KEY)");
    save(store);
    return store;
}

void store_close(Store *store) {
    if (!store)
        return;
    if (is_troubled(store) && !save(store)) {
        int64_t lost = sql_number(&store->sql, "SELECT count(*) FROM main.scores");
        if (lost)
            log_warning("%s: scores that could not be saved: %lld", store->path.text,
                        (long long)lost);
    }
    database_empty_log(store);
    sqlite3_close(store->sql.db);
    free(store);
}

const char *store_warning(const Store *store) {
    const Error *const warnings[] = {&store->trouble, &store->shortage, &store->notice};
    for (int i = 0; i < COUNT_OF(warnings); i++) {
        if (warnings[i]->text[0])
            return warnings[i]->text;
    }
    return NULL;
}

bool store_is_saved(Store *store) {
    return !sql_number(&store->sql, "SELECT EXISTS (SELECT 1 FROM main.scores) OR "
                                    "EXISTS (SELECT 1 FROM main.edits)");
}

uint32_t store_revision(const Store *store) {
    return store->revision;
}

uint32_t store_add(Store *store, const PlayedRound *round) {
    if (is_troubled(store) || database_has_gone(store))
        save(store);
    STORE_PERSIST(store) {
        database_read_last_id(store);
    }
    // An id that may never reach the file must not be the one that the next run starts from.
    bool skipped = is_troubled(store);
    if (skipped)
        database_skip_ids(store);
    uint32_t id = ++store->last_id;
    writing_hold_round(store, id, round);
    sql_take_failure(&store->sql);
    store->revision++;
    if (save(store))
        return id;

    if (!skipped && sql_number(&store->sql, "SELECT 1 FROM main.scores WHERE id = %u", id)) {
        database_skip_ids(store);
        writing_renumber(store, id, ++store->last_id);
        id = store->last_id;
    }
    STORE_PERSIST(store) {
        cap_enforce(store, "main", STORE_TUNING.memory_bytes);
    }
    return id;
}

// A NULL name deletes.
static bool edit(Store *store, uint32_t id, const char *name, Error *error) {
    Score score;
    if (!store_find(store, id, &score))
        return error_set(error, "there is no score %u: it may have been deleted", id);
    sql_run(&store->sql, "INSERT OR REPLACE INTO main.edits VALUES (%u, %Q)", id, name);
    if (!name)
        sql_run(&store->sql,
                "DELETE FROM main.scores WHERE id = %u; DELETE FROM main.stalls WHERE score = %u;"
                "DELETE FROM main.files WHERE score = %u",
                id, id, id);
    store->revision++;
    save(store);
    return true;
}

bool store_rename(Store *store, uint32_t id, const char *name, Error *error) {
    if (strlen(name) >= STORE_NAME_SIZE)
        return error_set(error, "a name has %d bytes at most: shorten it", STORE_NAME_SIZE - 1);
    return edit(store, id, name, error);
}

bool store_delete(Store *store, uint32_t id, Error *error) {
    return edit(store, id, NULL, error);
}
