#include "scoring.h"

#include "testing.h"

PlayedRound scoring_round(const char *name, double diameter_m) {
    PlayedRound round = {.score = {.level = "room",
                                   .played_at = 1798200000,
                                   .day = SCORING_DAY,
                                   .ending = ENDING_TIME_UP,
                                   .diameter_m = diameter_m,
                                   .seconds = 180,
                                   .picked = 1,
                                   .rules = "180 s"}};
    snprintf(round.score.name, sizeof round.score.name, "%s", name);
    return round;
}

uint32_t scoring_add(Store *store, const char *name, double diameter_m) {
    return scoring_add_files(store, name, diameter_m, 0);
}

uint32_t scoring_add_files(Store *store, const char *name, double diameter_m, size_t size) {
    PlayedRound round = scoring_round(name, diameter_m);
    round.replay = round.photo =
        (FileData){memset(memory_zeroed(size + 1, 1), name[0], size), size};
    uint32_t id = store_add(store, &round);
    free(round.photo.bytes);
    return id;
}

const char *scoring_names(Store *store, ScoreQuery query) {
    static char names[4096];
    ScoreList scores = {0};
    store_list(store, query, &scores);
    names[0] = '\0';
    LIST_EACH (score, scores) {
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", length ? " " : "", score->name);
    }
    LIST_FREE(scores);
    return names;
}

Path scoring_file(Path folder) {
    return paths_format("%s/scores.db", folder.text);
}

sqlite3 *scoring_visit(Path folder, const char *statements) {
    Error error;
    sqlite3 *db = NULL;
    require(file_make_folder(folder.text, &error), "%s", error.text);
    require(sqlite3_open(scoring_file(folder).text, &db) == SQLITE_OK &&
                sqlite3_exec(db, statements, NULL, NULL, NULL) == SQLITE_OK,
            "%s", sqlite3_errmsg(db));
    return db;
}

static sqlite3 *first_opened;

static int note_connection(sqlite3 *db, char **error, const void *routines) {
    (void)error, (void)routines;
    first_opened = first_opened ? first_opened : db;
    return SQLITE_OK;
}

Store *scoring_open_watched(Path folder, int cap_mib, sqlite3 **db) {
    first_opened = NULL;
    sqlite3_auto_extension((void (*)(void))note_connection);
    Store *store = store_open(folder.text, cap_mib);
    sqlite3_reset_auto_extension();
    *db = first_opened;
    return store;
}
