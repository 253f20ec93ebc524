// The text that names a board's rules, and the rules of rounds that format 1 stored without it.
#include "stand/scores/internal.h"

#include <stdio.h>
#include <string.h>

void store_write_rules(ScoreRules rules, char text[STORE_RULES_SIZE]) {
    char goal[32] = "", tuning[32] = "";
    if (rules.goal_diameter_m > 0)
        snprintf(goal, sizeof goal, ", goal %.6g m", rules.goal_diameter_m);
    if (rules.tuning_digest)
        snprintf(tuning, sizeof tuning, ", tuning %08x", rules.tuning_digest);
    snprintf(text, STORE_RULES_SIZE, "%.6g s, stick ratio %.6g, growth %.6g%.21s%s%s%s%.17s",
             rules.round_seconds, rules.stick_ratio, rules.growth, goal,
             rules.keeps_rolling ? ", keep rolling" : "", rules.is_together ? ", together" : "",
             rules.has_props ? ", props" : "", tuning);
}

// rules_text(seconds, stick ratio, growth, goal, is together, has props)
static void rules_text(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    char text[STORE_RULES_SIZE];
    store_write_rules((ScoreRules){.round_seconds = sqlite3_value_double(values[0]),
                                   .stick_ratio = sqlite3_value_double(values[1]),
                                   .growth = sqlite3_value_double(values[2]),
                                   .goal_diameter_m = sqlite3_value_double(values[3]),
                                   .is_together = sqlite3_value_int(values[4]),
                                   .has_props = sqlite3_value_int(values[5])},
                      text);
    sqlite3_result_text(call, text, -1, SQLITE_TRANSIENT);
}

// replay_setting(bytes, name): the value in that setting's record (docs/replays.md), or NULL.
static void replay_setting(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const uint8_t *bytes = sqlite3_value_blob(values[0]), *name = sqlite3_value_text(values[1]);
    int size = sqlite3_value_bytes(values[0]), length = sqlite3_value_bytes(values[1]);
    for (int at = 0; at + 3 + length + 8 <= size; at++) {
        if (bytes[at] != 1 || bytes[at + 1] != length || bytes[at + 2] != 0 ||
            memcmp(bytes + at + 3, name, (size_t)length) != 0)
            continue;
        union {
            uint64_t bits;
            double number;
        } value = {0};
        for (int i = 0; i < 8; i++)
            value.bits |= (uint64_t)bytes[at + 3 + length + i] << 8 * i;
        sqlite3_result_double(call, value.number);
        return;
    }
}

void rules_add_functions(Sql *sql) {
    sqlite3_create_function(sql->db, "rules_text", 6, SQLITE_UTF8, NULL, rules_text, NULL, NULL);
    sqlite3_create_function(sql->db, "replay_setting", 2, SQLITE_UTF8, NULL, replay_setting, NULL,
                            NULL);
}

void rules_fill(Sql *sql, const char *database) {
    // Format 1 has a versus party's leader as having won, even where the clock ended the round.
    sql_run(sql,
            "UPDATE %s.scores SET ending = 'time up' WHERE rules IS NULL AND ending = 'won' AND "
            "level LIKE '%%" STORE_PARTY_SUFFIX "' AND round_seconds > 0 AND "
            "seconds > round_seconds - 0.005",
            database);
    sql_run(sql,
            "DROP TABLE IF EXISTS temp.facts; CREATE TEMP TABLE facts AS SELECT level, id, "
            "iif(instr(level, '/'), replay_setting(bytes, 'goal_diameter'), 0) AS goal, "
            "replay_setting(bytes, 'party') = 1 AS together, substr(bytes, 9, 1) = x'02' AS props "
            "FROM %s.files CROSS JOIN %s.scores ON id = score WHERE kind = 'replay';"
            "CREATE INDEX temp.facts_in_order ON facts (level, id)",
            database, database);
    // A round whose replay has given way is taken to be like the next one that still has its own.
    sql_run(sql,
            "UPDATE %s.scores SET rules = iif(picked = 0 AND lost, '', coalesce("
            "(SELECT rules_text(round_seconds, stick_ratio, growth, goal, together, props) FROM "
            "temp.facts WHERE facts.level = scores.level AND facts.id >= scores.id "
            "ORDER BY facts.id LIMIT 1), rules_text(round_seconds, stick_ratio, growth, 0, 0, 0))) "
            "WHERE rules IS NULL; DROP TABLE temp.facts",
            database);
}
