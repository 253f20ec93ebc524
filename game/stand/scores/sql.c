#include "stand/scores/sql.h"

#include <stdarg.h>
#include <stddef.h>

static void note(Sql *sql, int result) {
    if (!sql->failure && result != SQLITE_ROW && result != SQLITE_DONE)
        sql->failure = result & 0xff;
}

// NULL after a failure. The caller frees it with sqlite3_free.
static char *compose(Sql *sql, const char *format, va_list arguments) {
    char *text = sql->failure ? NULL : sqlite3_vmprintf(format, arguments);
    note(sql, text ? SQLITE_OK : SQLITE_NOMEM);
    return text;
}

static sqlite3_stmt *prepare(Sql *sql, const char *format, va_list arguments) {
    sqlite3_stmt *statement = NULL;
    char *text = compose(sql, format, arguments);
    if (text)
        note(sql, sqlite3_prepare_v2(sql->db, text, -1, &statement, NULL));
    sqlite3_free(text);
    return statement;
}

void sql_run(Sql *sql, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = compose(sql, format, arguments);
    va_end(arguments);
    if (text)
        note(sql, sqlite3_exec(sql->db, text, NULL, NULL, NULL));
    sqlite3_free(text);
}

int64_t sql_number(Sql *sql, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sqlite3_stmt *statement = prepare(sql, format, arguments);
    va_end(arguments);
    int64_t number = sql_step(sql, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return number;
}

sqlite3_stmt *sql_prepare(Sql *sql, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sqlite3_stmt *statement = prepare(sql, format, arguments);
    va_end(arguments);
    return statement;
}

bool sql_step(Sql *sql, sqlite3_stmt *statement) {
    if (sql->failure)
        return false;
    int result = sqlite3_step(statement);
    note(sql, result);
    if (result != SQLITE_ROW)
        sqlite3_reset(statement);
    return result == SQLITE_ROW;
}

bool sql_end(Sql *sql) {
    sql_run(sql, "COMMIT");
    if (!sqlite3_get_autocommit(sql->db))
        sqlite3_exec(sql->db, "ROLLBACK", NULL, NULL, NULL);
    return !sql->failure;
}

int sql_take_failure(Sql *sql) {
    int failure = sql->failure;
    sql->failure = SQLITE_OK;
    return failure;
}

char *sql_uri(const char *path, const char *query) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, "file:");
    for (const char *c = path; *c; c++)
        sqlite3_str_appendf(text, "%%%02x", (unsigned char)*c);
    sqlite3_str_appendall(text, query);
    return sqlite3_str_finish(text);
}
