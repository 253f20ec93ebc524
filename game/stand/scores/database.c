// The file: whose it is, whether it is sound, and what to say when it cannot be used.
#include "stand/scores/internal.h"

#include "core/log.h"
#include "platform/disk.h"

#include <string.h>
#include <time.h>

typedef enum { FILE_NEW, FILE_OURS, FILE_NEWER, FILE_FOREIGN, FILE_DAMAGED, FILE_UNREAD } FileState;

// The database goes last, so that a kill half way never leaves its journal to a new one.
static const char *const SUFFIXES[] = {"-journal", "-wal", "-shm", ""};

void database_complain(Store *store, const char *problem, const char *remedy) {
    store->is_full = false;
    error_set(&store->trouble, "%s: %s, so changes to the scores are not saved yet: %s",
              store->path.text, problem, remedy);
}

void database_complain_of(Store *store, int failure) {
    static const struct {
        int failure;
        const char *problem, *remedy;
    } complaints[] = {
        {SQLITE_FULL, "the disk is full", "free some space"},
        {SQLITE_READONLY, "it is read-only", "make it and its folder writable"},
        {SQLITE_BUSY, "another program has locked it", "close that program"},
        {SQLITE_CANTOPEN, "it cannot be opened", "check its folder, or pass another --data-dir"},
    };
    for (int i = 0; i < COUNT_OF(complaints); i++) {
        if (complaints[i].failure == failure) {
            database_complain(store, complaints[i].problem, complaints[i].remedy);
            store->is_full = failure == SQLITE_FULL;
            return;
        }
    }
    database_complain(store, sqlite3_errstr(failure), "check the disk and its free space");
}

void database_skip_ids(Store *store) {
    // A round lasts longer than a second, so a count of seconds stays ahead of any count of rounds.
    const int64_t start_of_2020 = 1577836800, least = 10000000, most = 2000000000;
    int64_t id = (int64_t)time(NULL) - start_of_2020;
    id = id < least || id > most ? least : id;
    store->last_id = id > store->last_id ? (uint32_t)id : store->last_id;
}

void database_read_last_id(Store *store) {
    int64_t id =
        sql_number(&store->sql, "SELECT max((SELECT coalesce(max(id), 0) FROM disk.scores),"
                                " (SELECT coalesce(max(last_id), 0) FROM disk.ledger))");
    if (id > store->last_id && id < INT32_MAX)
        store->last_id = (uint32_t)id;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static FileState judge_marks(int64_t application_id, int64_t format, bool is_empty) {
    if (application_id != STORE_APPLICATION_ID)
        return is_empty && !application_id && !format ? FILE_NEW : FILE_FOREIGN;
    if (format < 1)
        return FILE_DAMAGED;
    return format > STORE_FORMAT ? FILE_NEWER : FILE_OURS;
}

// Without SQLite, which may roll back or checkpoint a file merely on opening it. The offsets are
// those of https://sqlite.org/fileformat.html.
static FileState judge_header(const char *path) {
    DiskEntryType type = disk_entry(path).type;
    if (type == DISK_NOTHING)
        return FILE_NEW;
    FILE *file = type == DISK_FILE ? fopen(path, "rb") : NULL;
    if (!file)
        return FILE_UNREAD;
    uint8_t header[100];
    size_t size = fread(header, 1, sizeof header, file);
    bool failed = ferror(file);
    fclose(file);
    if (failed || !size)
        return failed ? FILE_UNREAD : FILE_NEW;
    if (size < sizeof header || memcmp(header, "SQLite format 3", 16) != 0)
        return FILE_DAMAGED;
    bool has_wal = header[18] == 2, has_tables = big_endian(header + 40);
    return judge_marks(big_endian(header + 68), big_endian(header + 60), !has_wal && !has_tables);
}

static FileState judge_attached(Sql *sql) {
    return judge_marks(sql_number(sql, "PRAGMA disk.application_id"),
                       sql_number(sql, "PRAGMA disk.user_version"),
                       !sql_number(sql, "PRAGMA disk.schema_version"));
}

void database_check_format(Store *store) {
    if (judge_attached(&store->sql) != FILE_OURS && !store->sql.failure)
        store->sql.failure = SQLITE_ERROR;
}

// Photos and replays are left out: they are most of the file.
static void check_tables(Store *store) {
    Sql *sql = &store->sql;
    if (sql_number(sql, "SELECT 1 FROM main.sqlite_schema WHERE name <> 'edits' AND sql NOT IN "
                        "(SELECT sql FROM disk.sqlite_schema WHERE sql IS NOT NULL)"))
        sql->failure = SQLITE_CORRUPT;
    if (store->was_checked || sql_number(sql, "SELECT 1 FROM disk.scores LIMIT 1 OFFSET %d",
                                         STORE_TUNING.most_checked_scores))
        return;
    sqlite3_stmt *check = sql_prepare(sql, "PRAGMA disk.quick_check(scores)");
    const char *answer = sql_step(sql, check) ? (const char *)sqlite3_column_text(check, 0) : NULL;
    if (answer && strcmp(answer, "ok") != 0)
        sql->failure = SQLITE_CORRUPT;
    sqlite3_finalize(check);
}

static bool means_damage(int failure) {
    return failure == SQLITE_CORRUPT || failure == SQLITE_NOTADB;
}

static void detach(Store *store) {
    sqlite3_exec(store->sql.db, "DETACH disk", NULL, NULL, NULL);
    store->has_file = false;
}

static Path aside_path(const Store *store, int number, const char *suffix) {
    return paths_format("%s/scores.damaged-%d.db%s", store->folder.text, number, suffix);
}

static bool aside_is_taken(const Store *store, int number) {
    for (int i = 0; i < COUNT_OF(SUFFIXES); i++) {
        if (disk_entry_itself(aside_path(store, number, SUFFIXES[i]).text).type != DISK_NOTHING)
            return true;
    }
    return false;
}

// On a read-only disk SQLite cannot make the log's files, and must be told to do without.
static void attach_file(Store *store, const char *name) {
    bool is_frozen = !disk_is_writable(store->folder.text) && file_exists(store->path.text) &&
                     !file_exists(paths_format("%s-wal", store->path.text).text) &&
                     !file_exists(paths_format("%s-journal", store->path.text).text);
    char *uri = sql_uri(store->path.text, is_frozen ? "?immutable=1" : "");
    sql_run(&store->sql, "ATTACH %Q AS %s", uri, name);
    sqlite3_free(uri);
}

static FileState attach(Store *store) {
    Sql *sql = &store->sql;
    FileState verdict = judge_header(store->path.text);
    if (verdict != FILE_NEW && verdict != FILE_OURS)
        return verdict;
    attach_file(store, "disk");
    verdict = judge_attached(sql);
    if (verdict == FILE_NEW || verdict == FILE_OURS) {
        sql_run(sql, "PRAGMA disk.synchronous = FULL; PRAGMA disk.secure_delete = FAST;"
                     "PRAGMA disk.cache_size = -512");
        if (verdict == FILE_NEW && aside_is_taken(store, 1))
            database_skip_ids(store);
        if (verdict == FILE_NEW)
            schema_create(sql, "disk");
        // With a write-ahead log no reader holds up a write. It comes after the schema, since only
        // what is in the file's own header marks the file as ours.
        if (!sqlite3_db_readonly(sql->db, "disk"))
            sql_run(sql, "PRAGMA disk.journal_mode = WAL");
        if (sql_number(sql, "PRAGMA disk.user_version") == 1)
            schema_migrate(sql, "disk");
        verdict = FILE_OURS;
        check_tables(store);
        database_read_last_id(store);
        writing_avoid_clashes(store);
        if (sql->failure == SQLITE_ERROR) // the schema makes no sense
            sql->failure = SQLITE_CORRUPT;
    }
    return !sql->failure ? verdict : means_damage(sql->failure) ? FILE_DAMAGED : FILE_UNREAD;
}

static bool set_aside(Store *store) {
    if (store->set_aside_count == STORE_TUNING.most_set_aside)
        return false;
    int number = 1;
    while (aside_is_taken(store, number))
        number++;
    for (int i = 0; i < COUNT_OF(SUFFIXES); i++) {
        Path from = paths_format("%s%s", store->path.text, SUFFIXES[i]);
        if (file_exists(from.text) &&
            !disk_rename(from.text, aside_path(store, number, SUFFIXES[i]).text))
            return false;
    }
    store->set_aside_count++;
    store->revision++;
    Path aside = aside_path(store, number, "");
    database_skip_ids(store);
    salvage_file(store, aside.text);
    error_set(&store->notice,
              "%s was damaged, and is set aside as %s; the scores that could be read are in a new "
              "file: check the disk",
              store->path.text, aside.text);
    log_warning("%s", store->notice.text);
    return true;
}

// A file of format 1 that cannot be migrated yet still shows its scores, from a copy.
static void copy_format_1(Store *store) {
    Sql *sql = &store->sql;
    attach_file(store, "old");
    if (sql_number(sql, "PRAGMA old.user_version") == 1) {
        sql_run(sql, "INSERT INTO disk.scores (" FORMAT_1_COLUMNS ") SELECT " FORMAT_1_COLUMNS
                     " FROM old.scores; INSERT INTO disk.stalls SELECT * FROM old.stalls;"
                     "INSERT INTO disk.files SELECT score, kind, substr(bytes, 1, 16384) "
                     "FROM old.files WHERE kind = 'replay'");
        rules_fill(sql, "disk");
        sql_run(sql, "DELETE FROM disk.files");
    }
    sql_take_failure(sql);
    sqlite3_exec(sql->db, "DETACH old", NULL, NULL, NULL);
}

static void stand_in(Store *store, FileState verdict, int failure) {
    if (verdict == FILE_NEWER)
        database_complain(store, "a newer Korokoro wrote it, and it is left alone",
                          "update Korokoro, or pass another --data-dir");
    else if (verdict == FILE_FOREIGN)
        database_complain(store, "it is another program's database, and is left alone",
                          "move it away, or pass another --data-dir");
    else if (verdict == FILE_DAMAGED)
        database_complain(store, "it is damaged and cannot be set aside",
                          "check the disk, or pass another --data-dir");
    else
        database_complain_of(store, failure ? failure : SQLITE_CANTOPEN);
    detach(store);
    sql_run(&store->sql, "ATTACH ':memory:' AS disk");
    schema_create(&store->sql, "disk");
    if (verdict == FILE_UNREAD && judge_header(store->path.text) == FILE_OURS)
        copy_format_1(store);
}

static void connect_file(Store *store, bool seen_damaged) {
    bool had_file = store->has_file;
    detach(store);
    Error ignored; // attaching fails too, and says so
    file_make_folder(store->folder.text, &ignored);
    // The damaged file may have been swapped for one that is not ours to move.
    seen_damaged = seen_damaged && judge_header(store->path.text) == FILE_OURS;
    FileState verdict = seen_damaged ? FILE_DAMAGED : attach(store);
    if (verdict == FILE_DAMAGED) {
        sql_take_failure(&store->sql);
        detach(store);
        if (set_aside(store))
            verdict = attach(store);
    }
    int failure = sql_take_failure(&store->sql);
    if (verdict == FILE_OURS)
        store->has_file = store->was_checked = true;
    else
        stand_in(store, verdict, failure);
    store->revision += store->has_file != had_file;
}

void database_empty_log(Store *store) {
    sqlite3_busy_timeout(store->sql.db, 0);
    store->log_has_rows =
        sqlite3_wal_checkpoint_v2(store->sql.db, "disk", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) !=
        SQLITE_OK;
    sqlite3_busy_timeout(store->sql.db, store->trouble.text[0] ? 0 : STORE_TUNING.lock_wait_ms);
}

bool database_has_gone(Store *store) {
    int has_moved = 0;
    if (store->has_file)
        sqlite3_file_control(store->sql.db, "disk", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (!has_moved)
        return false;
    error_set(&store->notice,
              "%s was deleted or replaced while the stand ran, and its scores have left the board: "
              "to get them back, close the stand and put a copy in its place",
              store->path.text);
    log_warning("%s", store->notice.text);
    store->revision++;
    detach(store);
    return true;
}

void database_connect(Store *store) {
    connect_file(store, false);
}

void database_recover(Store *store) {
    int failure = sql_take_failure(&store->sql);
    if (means_damage(failure) || failure == SQLITE_ERROR) {
        connect_file(store, means_damage(failure));
    } else {
        store->revision += store->has_file;
        stand_in(store, FILE_UNREAD, failure);
    }
}
