// What gives way when a database is over its size.
#include "stand/scores/internal.h"

typedef struct {
    bool takes_scores; // or else only their photos and replays
    const char *spared;
} Tier;

// Within a tier the oldest go first. The latest round's photo is about to be fetched by its phone.
static const Tier TIERS[] = {
    {false, "SELECT id FROM temp.best UNION ALL SELECT id FROM temp.latest"},
    {false, "SELECT id FROM temp.latest"},
    {false, "SELECT 0"},
    {true, "SELECT id FROM temp.best UNION ALL SELECT id FROM temp.latest"},
    {true, "SELECT id FROM temp.latest"},
};

int64_t cap_used_bytes(Sql *sql, const char *database) {
    int64_t pages = sql_number(sql, "PRAGMA %s.page_count", database) -
                    sql_number(sql, "PRAGMA %s.freelist_count", database);
    return pages * sql_number(sql, "PRAGMA %s.page_size", database);
}

static void find_spared(Store *store) {
    Sql *sql = &store->sql;
    sql_run(sql,
            "DELETE FROM temp.best; DELETE FROM temp.latest;"
            "INSERT INTO temp.latest VALUES (%u)",
            store->last_id);
    static const char *const databases[] = {"main", "disk"};
    for (int i = 0; i < COUNT_OF(databases); i++)
        sql_run(
            sql,
            "INSERT OR IGNORE INTO temp.best SELECT kept.id FROM %s.boards CROSS JOIN %s.scores "
            "AS kept WHERE kept.id IN (SELECT id FROM %s.scores WHERE level = boards.level "
            "AND rules = boards.rules ORDER BY " RANK_ORDER " LIMIT %d)",
            databases[i], databases[i], databases[i], STORE_TUNING.best_count);
}

// Returns whether there was any to take.
static bool take_oldest(Sql *sql, const char *database, Tier tier, int64_t excess_bytes) {
    const char *table = tier.takes_scores ? "scores" : "files";
    const char *key = tier.takes_scores ? "id" : "score";
    // Few enough not to take much more than is needed, and many where the cap has been lowered.
    int64_t count = 1 + excess_bytes / (tier.takes_scores ? 2048 : 2 << 20);
    sql_run(sql,
            "DELETE FROM temp.going; INSERT OR IGNORE INTO temp.going "
            "SELECT %s FROM %s.%s WHERE %s NOT IN (%s) ORDER BY %s LIMIT %lld",
            key, database, table, key, tier.spared, key, (long long)count);
    sql_run(sql, "DELETE FROM %s.files WHERE score IN temp.going", database);
    if (tier.takes_scores)
        sql_run(sql,
                "DELETE FROM %s.stalls WHERE score IN temp.going;"
                "DELETE FROM %s.scores WHERE id IN temp.going",
                database, database);
    return !sql->failure && sqlite3_changes(sql->db);
}

void cap_enforce(Store *store, const char *database, int64_t most_bytes) {
    Sql *sql = &store->sql;
    int64_t excess = cap_used_bytes(sql, database) - most_bytes;
    if (excess <= 0)
        return;
    store->revision++;
    find_spared(store);
    for (int tier = 0; tier < COUNT_OF(TIERS) && excess > 0;) {
        tier += !take_oldest(sql, database, TIERS[tier], excess);
        excess = cap_used_bytes(sql, database) - most_bytes;
    }
}
