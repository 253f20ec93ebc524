#include "stand/scores/internal.h"

// Each takes the database's name. A file's schema is compared with these to the letter, so any
// change to them is a new format.
static const char *const FORMAT_1[] = {
    "CREATE TABLE %s.scores (\n"
    "  id INTEGER PRIMARY KEY, level TEXT NOT NULL, name TEXT NOT NULL,\n"
    "  played_at INTEGER NOT NULL, day INTEGER NOT NULL, ending TEXT NOT NULL,\n"
    "  diameter_m REAL NOT NULL, seconds REAL NOT NULL, picked INTEGER NOT NULL,\n"
    "  stick_ratio REAL NOT NULL, growth REAL NOT NULL, round_seconds REAL NOT NULL,\n"
    "  end_x REAL NOT NULL, end_z REAL NOT NULL,\n"
    "  lost INTEGER AS (ending <> 'won') STORED,\n"
    "  merit REAL AS (CASE ending WHEN 'won' THEN seconds ELSE -diameter_m END) STORED)",
    "CREATE INDEX %s.by_rank ON scores (lost, merit)",
    "CREATE INDEX %s.by_level_rank ON scores (level, lost, merit)",
    "CREATE INDEX %s.by_level_day_rank ON scores (level, day, lost, merit)",
    "CREATE INDEX %s.by_level ON scores (level)",
    "CREATE INDEX %s.by_day ON scores (day)",
    "CREATE TABLE %s.stalls (\n"
    "  score INTEGER, number INTEGER, x REAL, z REAL, diameter_m REAL, seconds REAL,\n"
    "  PRIMARY KEY (score, number)) WITHOUT ROWID",
    // Its key is an index of its own, so asking whether there is a photo reads none.
    "CREATE TABLE %s.files (\n"
    "  score INTEGER NOT NULL, kind TEXT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (score, kind))",
    "CREATE TABLE %s.ledger (last_id INTEGER NOT NULL)",
    "INSERT INTO %s.ledger VALUES (0)",
    // Hops along an index from each level to the next, where DISTINCT might read all of it.
    "CREATE VIEW %s.levels AS WITH RECURSIVE hops (level) AS (\n"
    "  SELECT min(level) FROM scores UNION\n"
    "  SELECT (SELECT min(level) FROM scores WHERE scores.level > hops.level) FROM hops\n"
    "  WHERE level IS NOT NULL)\n"
    "  SELECT level FROM hops WHERE level IS NOT NULL",
};

static const char *const FORMAT_2[] = {
    "ALTER TABLE %s.scores ADD COLUMN rules TEXT",
    "CREATE INDEX %s.by_board_rank ON scores (level, rules, lost, merit)",
    "CREATE INDEX %s.by_board_day_rank ON scores (level, rules, day, lost, merit)",
    "CREATE INDEX %s.by_board ON scores (level, rules)",
    "CREATE VIEW %s.boards AS WITH RECURSIVE hops (level, rules) AS (\n"
    "  SELECT level, '' FROM levels UNION\n"
    "  SELECT level, (SELECT min(rules) FROM scores\n"
    "    WHERE scores.level = hops.level AND scores.rules > hops.rules) FROM hops\n"
    "  WHERE rules IS NOT NULL)\n"
    "  SELECT level, rules FROM hops WHERE rules <> ''",
    "PRAGMA %s.user_version = 2",
};

static void run_all(Sql *sql, const char *database, const char *const *statements, int count) {
    for (int i = 0; i < count; i++)
        sql_run(sql, statements[i], database);
}

void schema_create(Sql *sql, const char *database) {
    sql_run(sql, "PRAGMA %s.auto_vacuum = FULL; BEGIN", database);
    run_all(sql, database, FORMAT_1, COUNT_OF(FORMAT_1));
    sql_run(sql, "PRAGMA %s.application_id = %d", database, STORE_APPLICATION_ID);
    run_all(sql, database, FORMAT_2, COUNT_OF(FORMAT_2));
    sql_end(sql);
}

void schema_migrate(Sql *sql, const char *database) {
    sql_run(sql, "BEGIN");
    run_all(sql, database, FORMAT_2, COUNT_OF(FORMAT_2));
    rules_fill(sql, database);
    sql_end(sql);
}
