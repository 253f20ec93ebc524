// Damage is often a page or two. The day's board should not go with them.
#include "stand/scores/internal.h"

#include "core/text.h"

enum { MOST_ROWS = 100000, HIGHEST_ID = 2010000000 /* any higher is damage */ };

static bool texts_are_sound(sqlite3_stmt *row) {
    for (int i = 0; i < sqlite3_column_count(row); i++) {
        if (sqlite3_column_type(row, i) != SQLITE_TEXT)
            continue;
        const char *text = (const char *)sqlite3_column_text(row, i);
        bool is_plain = true;
        for (const char *c = text; *c; c++) {
            if ((unsigned char)*c < ' ')
                return false;
            is_plain &= (unsigned char)*c < 0x80;
        }
        if (!is_plain && !text_is_utf8(text))
            return false;
    }
    return true;
}

// Returns whether it reached the end. Finalizes `rows`.
static bool copy_rows(Sql *from, sqlite3_stmt *rows, Sql *to, sqlite3_stmt *insert) {
    while (sql_step(from, rows)) {
        for (int i = 0; i < sqlite3_column_count(rows); i++)
            sqlite3_bind_value(insert, i + 1, sqlite3_column_value(rows, i));
        if (texts_are_sound(rows))
            sql_step(to, insert);
        sql_take_failure(to);
    }
    sqlite3_finalize(rows);
    return !sql_take_failure(from);
}

// From both ends, up to the damage. The key is the first column.
static void copy_table(Sql *from, Sql *to, const char *table, const char *columns,
                       const char *marks) {
    sqlite3_stmt *insert =
        sql_prepare(to, "INSERT OR IGNORE INTO main.%s (%s) VALUES (%s)", table, columns, marks);
    const char *select = "SELECT %s FROM %s NOT INDEXED ORDER BY 1 %s LIMIT %d";
    if (!copy_rows(from, sql_prepare(from, select, columns, table, "DESC", MOST_ROWS), to, insert))
        copy_rows(from, sql_prepare(from, select, columns, table, "ASC", MOST_ROWS), to, insert);
    sqlite3_finalize(insert);
}

// The best of each level first, then the newest, while memory has room.
static void copy_files(Sql *from, Sql *to) {
    sqlite3_stmt *insert = sql_prepare(to, "INSERT OR IGNORE INTO main.files VALUES (?, ?, ?)");
    sqlite3_stmt *ids = sql_prepare(
        to,
        "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY level ORDER BY " RANK_ORDER
        ") AS place FROM main.scores) ORDER BY min(place, %d), id DESC LIMIT 1000",
        STORE_TUNING.best_count + 1);
    while (sql_step(to, ids) && cap_used_bytes(to, "main") < STORE_TUNING.memory_bytes)
        copy_rows(from,
                  sql_prepare(from, "SELECT score, kind, bytes FROM files WHERE score = %lld",
                              sqlite3_column_int64(ids, 0)),
                  to, insert);
    sqlite3_finalize(ids);
    sqlite3_finalize(insert);
}

// Read as immutable, for which SQLite touches neither the file nor its journal.
static sqlite3 *open_untouched(const char *path) {
    char *uri = sql_uri(path, "?immutable=1");
    sqlite3 *db = NULL;
    sqlite3_open_v2(uri, &db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    sqlite3_free(uri);
    return db;
}

void salvage_file(Store *store, const char *path) {
    Sql from = {.db = open_untouched(path)}, *to = &store->sql;
    // The first lets SQLite read a file that was cut short.
    sql_run(&from, "PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON");
    int64_t last_id = sql_number(&from, "SELECT last_id FROM ledger");
    sql_take_failure(&from);
    sql_run(to, "BEGIN");
    // The second copy finds only what the first could not: the rows of format 1.
    copy_table(&from, to, "scores", SCORE_COLUMNS, "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?");
    copy_table(&from, to, "scores", FORMAT_1_COLUMNS, "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?");
    copy_table(&from, to, "stalls", "score, number, x, z, diameter_m, seconds", "?, ?, ?, ?, ?, ?");
    sql_run(to, "DELETE FROM main.scores WHERE id NOT BETWEEN 1 AND %d", HIGHEST_ID);
    copy_files(&from, to);
    rules_fill(to, "main");
    int64_t highest = sql_number(to, "SELECT max(id) FROM main.scores");
    sql_end(to);
    sql_take_failure(to);
    sqlite3_close(from.db);

    last_id = last_id > highest && last_id < HIGHEST_ID ? last_id : highest;
    store->last_id = last_id > store->last_id ? (uint32_t)last_id : store->last_id;
}
