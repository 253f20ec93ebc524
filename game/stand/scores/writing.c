// A change's way into memory, and from there to the file.
#include "platform/disk.h"
#include "stand/scores/internal.h"

#include <math.h>

enum { SCORE_BYTES = 512 }; // a generous guess at a row and its indexes

// SQLite stores a NaN as NULL, which would cost the whole score.
static void bind_numbers(sqlite3_stmt *statement, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        sqlite3_bind_double(statement, i + 1, isfinite(numbers[i]) ? numbers[i] : 0);
}

static void hold_file(Store *store, uint32_t id, const char *kind, FileData file) {
    // One that large would push out too many others.
    if (!file.size || (int64_t)file.size > store->cap_bytes / 2 ||
        (int64_t)file.size > STORE_TUNING.memory_bytes / 2)
        return;
    sqlite3_stmt *insert =
        sql_prepare(&store->sql, "INSERT INTO main.files VALUES (%u, %Q, ?)", id, kind);
    sqlite3_bind_blob64(insert, 1, file.bytes, file.size, SQLITE_STATIC);
    sql_step(&store->sql, insert);
    sqlite3_finalize(insert);
}

void writing_hold_round(Store *store, uint32_t id, const PlayedRound *round) {
    Sql *sql = &store->sql;
    const Score *score = &round->score;
    sqlite3_stmt *insert = sql_prepare(
        sql,
        "INSERT INTO main.scores (" SCORE_COLUMNS ") "
        "VALUES (%u, %.*Q, %.*Q, %lld, %d, %Q, ?, ?, %d, ?, ?, ?, ?, ?, %.*Q)",
        id, STORE_LEVEL_SIZE - 1, score->level, STORE_NAME_SIZE - 1, score->name,
        (long long)score->played_at, score->day, store_ending_name(score->ending), score->picked,
        STORE_RULES_SIZE - 1, score->picked > 0 || score->ending == ENDING_WON ? score->rules : "");
    const double numbers[] = {score->diameter_m, score->seconds,       score->stick_ratio,
                              score->growth,     score->round_seconds, score->end_x,
                              score->end_z};
    bind_numbers(insert, numbers, COUNT_OF(numbers));
    sql_step(sql, insert);
    sqlite3_finalize(insert);

    insert = sql_prepare(sql, "INSERT INTO main.stalls VALUES (%u, ?, ?, ?, ?, ?)", id);
    for (int i = 0; i < round->stall_count && i < STORE_MOST_STALLS; i++) {
        Spot spot = round->stalls[i];
        const double row[] = {i, spot.x, spot.z, spot.diameter_m, spot.seconds};
        bind_numbers(insert, row, COUNT_OF(row));
        sql_step(sql, insert);
    }
    sqlite3_finalize(insert);
    hold_file(store, id, "replay", round->replay);
    hold_file(store, id, "photo", round->photo);
}

void writing_renumber(Store *store, uint32_t id, uint32_t new_id) {
    static const char *const keys[][2] = {
        {"scores", "id"}, {"stalls", "score"}, {"files", "score"}, {"edits", "score"}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        sql_run(&store->sql, "UPDATE main.%s SET %s = %u WHERE %s = %u", keys[i][0], keys[i][1],
                new_id, keys[i][1], id);
}

void writing_avoid_clashes(Store *store) {
    // A commit that reported a failure may have reached the file all the same.
    sql_run(&store->sql,
            "DELETE FROM main.scores AS held WHERE EXISTS (SELECT 1 FROM disk.scores "
            "WHERE (id, level, played_at, diameter_m, seconds) = (held.id, held.level, "
            "held.played_at, held.diameter_m, held.seconds))");
    for (int64_t id;
         (id = sql_number(&store->sql, "SELECT id FROM main.scores AS held WHERE EXISTS "
                                       "(SELECT 1 FROM disk.scores WHERE id = held.id)"));) {
        writing_renumber(store, (uint32_t)id, ++store->last_id);
        store->revision++;
    }
}

// Asked beforehand, so that a write that cannot fit uses up no room.
static int foresee_failure(Store *store, int64_t bytes, bool with_files) {
    if (sqlite3_db_readonly(store->sql.db, "disk") || !disk_is_writable(store->folder.text))
        return SQLITE_READONLY;
    // The bytes are in the log and in the file at once.
    if (!reserve_make_room(store, 2 * bytes + STORE_TUNING.spare_bytes, with_files))
        return SQLITE_FULL;
    bytes += STORE_TUNING.spare_bytes;
    if (disk_most_file_bytes() < cap_used_bytes(&store->sql, "disk") + bytes)
        return SQLITE_FULL;
    return SQLITE_OK;
}

static bool move_to_disk(Store *store, bool with_files) {
    Sql *sql = &store->sql;
    int64_t bytes = SCORE_BYTES * sql_number(sql, "SELECT count(*) FROM main.scores");
    if (with_files)
        bytes += sql_number(sql, "SELECT sum(length(bytes)) FROM main.files");
    int foreseen = foresee_failure(store, bytes, with_files);
    sql->failure = sql->failure ? sql->failure : foreseen;

    sql_run(sql, "BEGIN EXCLUSIVE");
    database_check_format(store);
    database_read_last_id(store);
    writing_avoid_clashes(store);
    sql_run(sql,
            "INSERT INTO disk.scores (" SCORE_COLUMNS ") SELECT " SCORE_COLUMNS " FROM main.scores;"
            "INSERT OR IGNORE INTO disk.stalls SELECT * FROM main.stalls;"
            "UPDATE disk.ledger SET last_id = %u WHERE last_id < %u;"
            "UPDATE disk.scores SET name = (SELECT name FROM main.edits WHERE score = id)"
            " WHERE id IN (SELECT score FROM main.edits WHERE name IS NOT NULL);"
            "DELETE FROM disk.scores WHERE id IN temp.deleted;"
            "DELETE FROM disk.stalls WHERE score IN temp.deleted;"
            "DELETE FROM disk.files WHERE score IN temp.deleted",
            store->last_id, store->last_id);
    if (with_files)
        sql_run(sql, "INSERT OR IGNORE INTO disk.files SELECT * FROM main.files WHERE EXISTS "
                     "(SELECT 1 FROM disk.scores WHERE id = score)");
    cap_enforce(store, "disk", store->cap_bytes - store->cap_bytes / 16); // the rest: the log
    if (!sql_end(sql))
        return false;
    database_empty_log(store);
    // Only now: a commit is not atomic across the two databases.
    sql_run(sql, "DELETE FROM main.scores; DELETE FROM main.stalls; DELETE FROM main.edits; %s",
            with_files ? "DELETE FROM main.files" : "");
    return true;
}

bool writing_flush(Store *store) {
    for (int attempt = 0; attempt < 2 && store->has_file; attempt++) {
        if (move_to_disk(store, true)) {
            store->trouble.text[0] = '\0';
            return true;
        }
        int failure = store->sql.failure;
        database_complain_of(store, failure);
        if (failure == SQLITE_CORRUPT || failure == SQLITE_NOTADB || failure == SQLITE_ERROR) {
            database_recover(store);
            continue;
        }
        sql_take_failure(&store->sql);
        if (failure == SQLITE_READONLY &&
            !attempt) { // as SQLite also says of a file that was moved
            database_connect(store);
            continue;
        }
        if (failure == SQLITE_FULL && !store_is_saved(store)) { // the scores alone may fit
            move_to_disk(store, false);
            sql_take_failure(&store->sql);
        }
        if (failure == SQLITE_FULL && store_is_saved(store))
            error_set(&store->trouble,
                      "%s: the disk is full, so new photos and replays are not "
                      "saved yet: free some space",
                      store->path.text);
        break;
    }
    return false;
}
