// The scores, pictures and replays that anyone may see.
#include "pages/answers.h"

#include "base/hash.h"
#include "pages/query.h"
#include "stand/likeness.h"

#include <string.h>

enum { USUAL_PAGE_SIZE = 10, MOST_PAGE_SIZE = 50, MOST_OFFSET = 1000000 };

static bool has(const Call *call, const char *key, const char *value) {
    return strcmp(query_value(call->request->query, key).text, value) == 0;
}

static int count_in(const Call *call, const char *key, int fallback, uint32_t most) {
    uint32_t number;
    if (!query_whole_number(query_value(call->request->query, key).text, "", &number) || !number)
        return fallback;
    return (int)(number < most ? number : most);
}

int board_day(const Call *call) {
    return has(call, "period", "today") ? store_day_of(call->unix_s) : 0;
}

// The key of an operator's own level is its path, which is not for the hall to read.
static Path public_key(const char *key) {
    if (!strchr(key, '/'))
        return paths_format("%s", key);
    return paths_format("own-%08x", (unsigned)hash_bytes(HASH_START, key, strlen(key)));
}

typedef struct {
    const char *wanted;
    char key[STORE_LEVEL_SIZE]; // stays empty, which no score has, for an unknown level
} LevelSearch;

static void consider_level(void *context, const char *key) {
    LevelSearch *search = context;
    if (strcmp(public_key(key).text, search->wanted) == 0)
        snprintf(search->key, sizeof search->key, "%s", key);
}

static void write_level(const Call *call, const char *key, const char *name) {
    JsonWriter *writer = &call->reply->json;
    writer_begin_object(writer, NULL);
    writer_text(writer, "key", public_key(key).text);
    writer_text(writer, "name", name);
    writer_end_object(writer);
}

static void write_other_level(void *context, const char *key) {
    const Call *call = context;
    size_t length = strlen(key), suffix = strlen(STORE_PARTY_SUFFIX);
    bool is_party = length > suffix && strcmp(key + length - suffix, STORE_PARTY_SUFFIX) == 0;
    Path level = paths_format("%.*s", (int)(is_party ? length - suffix : length), key);
    const char *name = level_names_find(&call->site->shipped, level.text);
    if (strcmp(key, call->moment->level_key) != 0)
        write_level(call, key,
                    paths_format("%s%s", name ? name : paths_stem(level.text).text,
                                 is_party ? " (party)" : "")
                        .text);
}

static void write_scores(const Call *call, ScoreQuery query) {
    Store *store = call->site->world.store;
    JsonWriter *writer = reply_begin_json(call->reply);
    writer_begin_list(writer, "levels");
    write_level(call, call->moment->level_key, call->moment->level->name);
    store_each_level(store, write_other_level, (void *)call);
    writer_end_list(writer);
    writer_integer(writer, "total",
                   store_count(store, (ScoreQuery){.level = query.level, .day = query.day}));

    ScoreList scores = {0};
    store_list(store, query, &scores);
    writer_begin_list(writer, "scores");
    LIST_EACH (score, scores) {
        writer_begin_object(writer, NULL);
        exports_write_score(writer, score);
        writer_text(writer, "likeness", likeness_of(score->diameter_m, false));
        writer_text(writer, "likeness_ja", likeness_of(score->diameter_m, true));
        writer_end_object(writer);
    }
    writer_end_list(writer);
    writer_end_object(writer);
    LIST_FREE(scores);
}

void board_scores(const Call *call) {
    QueryValue level = query_value(call->request->query, "level");
    ScoreQuery query = {.level = call->moment->level_key, .day = board_day(call)};
    query.newest_first = has(call, "order", "newest");
    query.offset = count_in(call, "offset", 0, MOST_OFFSET);
    query.limit = count_in(call, "limit", USUAL_PAGE_SIZE, MOST_PAGE_SIZE);

    char key[SHELF_KEY_SIZE];
    snprintf(key, sizeof key, "%d %d %d %d %s\n%s", query.day, query.newest_first, query.offset,
             query.limit, query.level, level.text);
    uint32_t revision = store_revision(call->site->world.store);
    const FileData *kept = shelf_find(&call->site->shelf, key, revision);
    if (kept) {
        reply_bytes(call->reply, REPLY_JSON_TYPE, *kept);
        return;
    }
    LevelSearch search = {.wanted = level.text};
    if (*level.text) {
        store_each_level(call->site->world.store, consider_level, &search);
        query.level = search.key;
    }
    write_scores(call, query);
    reply_finish(call->reply);
    shelf_put(&call->site->shelf, key, revision, call->reply->body);
}

// Returns the score's id, or 0 after refusing.
static uint32_t send_stored(const Call *call, const char *suffix, const char *type,
                            bool (*fetch)(Store *, uint32_t, FileData *)) {
    uint32_t id;
    FileData data;
    if (!query_whole_number(call->rest, suffix, &id) ||
        !fetch(call->site->world.store, id, &data)) {
        reply_refuse(call->reply, 404, "That round is not kept.");
        return 0;
    }
    reply_bytes(call->reply, type, data);
    free(data.bytes);
    return id;
}

void board_photo(const Call *call) {
    send_stored(call, ".png", "image/png", store_photo);
}

void board_replay(const Call *call) {
    uint32_t id = send_stored(call, ".replay", "application/octet-stream", store_replay);
    if (id)
        reply_as_download(call->reply, "korokoro-%u.replay", id);
}
