// Reading: the file's scores and those that wait in memory, as one list.
#include "core/text.h"
#include "stand/scores/internal.h"

#include <string.h>

typedef struct {
    char text[2 * sizeof(Board) + 256];
} Condition;

typedef struct {
    char text[2 * sizeof(Condition) + 512];
} Selection;

#define HAS_FILE(kind)                                                                             \
    "EXISTS (SELECT 1 FROM disk.files WHERE score = id AND kind = '" kind "') OR "                 \
    "EXISTS (SELECT 1 FROM main.files WHERE score = id AND kind = '" kind "')"

static Condition condition_of(ScoreQuery query) {
    Condition condition = {"1"};
    if (query.level)
        sqlite3_snprintf(sizeof condition.text, condition.text, "level = %.*Q", STORE_LEVEL_SIZE,
                         query.level);
    size_t length = strlen(condition.text);
    if (query.rules) // a plus keeps SQLite off the board's index, where the day's is the shorter
        sqlite3_snprintf((int)(sizeof condition.text - length), condition.text + length,
                         " AND %srules = %.*Q", query.day && query.newest_first ? "+" : "",
                         STORE_RULES_SIZE, query.rules);
    length = strlen(condition.text);
    if (query.day)
        snprintf(condition.text + length, sizeof condition.text - length, " AND day = %d",
                 query.day);
    return condition;
}

static const char *order_of(ScoreQuery query) {
    return query.newest_first ? "id DESC" : RANK_ORDER;
}

// SQLite merges the two halves as it walks their indexes, and stops at the limit.
static Selection selection_of(const char *columns, const char *condition, ScoreQuery query) {
    Selection selection;
    sqlite3_snprintf(sizeof selection.text, selection.text,
                     "SELECT %s FROM disk.scores WHERE %s AND id NOT IN temp.deleted UNION ALL "
                     "SELECT %s FROM main.scores WHERE %s ORDER BY %s LIMIT %d OFFSET %d",
                     columns, condition, columns, condition, order_of(query),
                     query.limit > 0 ? query.limit : -1, query.offset);
    return selection;
}

// Someone may have put a longer text in the file.
static void copy_text(char *to, size_t size, const unsigned char *text) {
    text_copy(to, size, text ? (const char *)text : "");
}

static Ending ending_named(const unsigned char *name) {
    for (Ending ending = 0; name && ending < ENDING_COUNT; ending++) {
        if (strcmp((const char *)name, store_ending_name(ending)) == 0)
            return ending;
    }
    return ENDING_LEFT;
}

// The row is SCORE_COLUMNS, then a newer name if any, and whether it has a photo and a replay.
static Score score_of(sqlite3_stmt *row) {
    Score score = {
        .id = (uint32_t)sqlite3_column_int64(row, 0),
        .played_at = sqlite3_column_int64(row, 3),
        .day = sqlite3_column_int(row, 4),
        .ending = ending_named(sqlite3_column_text(row, 5)),
        .diameter_m = sqlite3_column_double(row, 6),
        .seconds = sqlite3_column_double(row, 7),
        .picked = sqlite3_column_int(row, 8),
        .stick_ratio = sqlite3_column_double(row, 9),
        .growth = sqlite3_column_double(row, 10),
        .round_seconds = sqlite3_column_double(row, 11),
        .end_x = (float)sqlite3_column_double(row, 12),
        .end_z = (float)sqlite3_column_double(row, 13),
        .has_photo = sqlite3_column_int(row, 16),
        .has_replay = sqlite3_column_int(row, 17),
    };
    const unsigned char *new_name = sqlite3_column_text(row, 15);
    copy_text(score.rules, sizeof score.rules, sqlite3_column_text(row, 14));
    copy_text(score.level, sizeof score.level, sqlite3_column_text(row, 1));
    copy_text(score.name, sizeof score.name, new_name ? new_name : sqlite3_column_text(row, 2));
    return score;
}

static sqlite3_stmt *select_scores(Store *store, const char *condition, ScoreQuery query) {
    return sql_prepare(&store->sql,
                       "SELECT " SCORE_COLUMNS ", (SELECT name FROM main.edits WHERE score = id), "
                       "%s, %s FROM (%s) ORDER BY %s",
                       HAS_FILE("photo"), HAS_FILE("replay"),
                       selection_of("*", condition, query).text, order_of(query));
}

static bool find(Store *store, uint32_t id, Score *score) {
    char condition[32];
    snprintf(condition, sizeof condition, "id = %u", id);
    sqlite3_stmt *row = select_scores(store, condition, (ScoreQuery){.newest_first = true});
    bool found = sql_step(&store->sql, row);
    if (found)
        *score = score_of(row);
    sqlite3_finalize(row);
    return found;
}

bool store_find(Store *store, uint32_t id, Score *score) {
    bool found = false;
    STORE_PERSIST(store) {
        found = find(store, id, score);
    }
    return found;
}

void store_list(Store *store, ScoreQuery query, ScoreList *scores) {
    STORE_PERSIST(store) {
        scores->count = 0;
        sqlite3_stmt *rows = select_scores(store, condition_of(query).text, query);
        while (sql_step(&store->sql, rows))
            LIST_PUSH(*scores, score_of(rows));
        sqlite3_finalize(rows);
    }
}

void store_stalls(Store *store, ScoreQuery query, SpotList *stalls) {
    Selection ids = selection_of("id, lost, merit", condition_of(query).text, query);
    STORE_PERSIST(store) {
        stalls->count = 0;
        sqlite3_stmt *rows = sql_prepare(
            &store->sql,
            "WITH chosen AS (SELECT id FROM (%s)) SELECT * FROM disk.stalls WHERE score IN chosen "
            "UNION SELECT * FROM main.stalls WHERE score IN chosen ORDER BY score, number",
            ids.text);
        while (sql_step(&store->sql, rows))
            LIST_PUSH(*stalls, (Spot){(float)sqlite3_column_double(rows, 2),
                                      (float)sqlite3_column_double(rows, 3),
                                      (float)sqlite3_column_double(rows, 4),
                                      (float)sqlite3_column_double(rows, 5)});
        sqlite3_finalize(rows);
    }
}

// `further` starts with AND, or is empty.
static int count_where(Store *store, const char *condition, const char *further) {
    return (int)sql_number(&store->sql,
                           "SELECT (SELECT count(*) FROM disk.scores WHERE %s %s) + "
                           "(SELECT count(*) FROM main.scores WHERE %s %s) - (SELECT count(*) FROM "
                           "temp.deleted CROSS JOIN disk.scores WHERE id = score AND %s %s)",
                           condition, further, condition, further, condition, further);
}

int store_count(Store *store, ScoreQuery query) {
    int count = 0;
    STORE_PERSIST(store) {
        count = count_where(store, condition_of(query).text, "");
    }
    return count;
}

Rank store_rank(Store *store, uint32_t id, int day) {
    char ahead[256];
    snprintf(ahead, sizeof ahead,
             "AND (" RANK_ORDER ") <= (SELECT " RANK_ORDER " FROM disk.scores WHERE id = %u "
             "UNION ALL SELECT " RANK_ORDER " FROM main.scores WHERE id = %u)",
             id, id);
    Rank rank = {0};
    STORE_PERSIST(store) {
        Score score;
        rank = (Rank){0};
        if (!find(store, id, &score) || !score.rules[0])
            continue;
        Condition rivals =
            condition_of((ScoreQuery){.level = score.level, .rules = score.rules, .day = day});
        int is_guest = day && score.day != day; // as when midnight has just passed
        rank = (Rank){count_where(store, rivals.text, ahead) + is_guest,
                      count_where(store, rivals.text, "") + is_guest};
    }
    return rank;
}

void store_boards(Store *store, BoardList *boards) {
    STORE_PERSIST(store) {
        boards->count = 0;
        sqlite3_stmt *rows = sql_prepare(
            &store->sql,
            "SELECT level, rules FROM disk.boards WHERE EXISTS (SELECT 1 FROM disk.scores WHERE "
            "level = boards.level AND rules = boards.rules AND id NOT IN temp.deleted) "
            "UNION SELECT level, rules FROM main.boards ORDER BY 1, 2");
        while (sql_step(&store->sql, rows)) {
            Board board;
            copy_text(board.level, sizeof board.level, sqlite3_column_text(rows, 0));
            copy_text(board.rules, sizeof board.rules, sqlite3_column_text(rows, 1));
            LIST_PUSH(*boards, board);
        }
        sqlite3_finalize(rows);
    }
}

static bool read_file(Store *store, uint32_t id, const char *kind, FileData *file) {
    *file = (FileData){0};
    STORE_PERSIST(store) {
        sqlite3_stmt *row = sql_prepare(
            &store->sql,
            "SELECT bytes FROM main.files WHERE score = %u AND kind = %Q UNION ALL SELECT bytes "
            "FROM disk.files WHERE score = %u AND kind = %Q AND score NOT IN temp.deleted",
            id, kind, id, kind);
        const void *bytes = sql_step(&store->sql, row) ? sqlite3_column_blob(row, 0) : NULL;
        if (bytes) {
            file->size = (size_t)sqlite3_column_bytes(row, 0);
            file->bytes = memcpy(memory_zeroed(file->size + 1, 1), bytes, file->size);
        }
        sqlite3_finalize(row);
    }
    return file->bytes;
}

bool store_replay(Store *store, uint32_t id, FileData *replay) {
    return read_file(store, id, "replay", replay);
}

bool store_photo(Store *store, uint32_t id, FileData *png) {
    return read_file(store, id, "photo", png);
}
