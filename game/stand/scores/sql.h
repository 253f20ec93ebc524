// Statements with one sticky failure: after it the rest do nothing, so a run of them is checked
// once, at its end. Formats are sqlite3_mprintf's, where %Q quotes a text. Private to this folder.
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    sqlite3 *db;
    int failure; // SQLite's primary result code
} Sql;

void sql_run(Sql *sql, const char *format, ...);

// The first column of the first row, or else 0.
int64_t sql_number(Sql *sql, const char *format, ...);

// NULL after a failure, which the functions below and SQLite's binders accept.
sqlite3_stmt *sql_prepare(Sql *sql, const char *format, ...);

// True for each row. Then it rewinds the statement, which the caller finalizes.
bool sql_step(Sql *sql, sqlite3_stmt *statement);

// A URI for that file, with `query` after it. The caller frees it with sqlite3_free.
char *sql_uri(const char *path, const char *query);
// Commits, or after a failure rolls back. Returns whether all went well.
bool sql_end(Sql *sql);

// Returns the failure, and forgets it.
int sql_take_failure(Sql *sql);
