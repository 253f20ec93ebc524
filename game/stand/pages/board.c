// The scores, pictures and replays that anyone may see.
#include "stand/pages/answers.h"

#include "stand/likeness.h"
#include "stand/pages/boards.h"
#include "stand/pages/reply.h"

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

static void write_score(const Call *call, const char *key, Score score) {
    JsonWriter *writer = &call->reply->json;
    if (block_list_blocks(call->site->world.block_list, score.name))
        snprintf(score.name, sizeof score.name, "%s", BLOCK_LIST_MASK);
    writer_begin_object(writer, key);
    exports_write_score(writer, &score);
    writer_text(writer, "likeness", likeness_of(score.diameter_m, LANGUAGE_ENGLISH));
    for (Language language = 1; language < I18N_COUNT; language++)
        writer_text(writer, paths_format("likeness_%s", i18n_tag(language)).text,
                    likeness_of(score.diameter_m, language));
    writer_end_object(writer);
}

static void write_scores(const Call *call, ScoreQuery query, uint32_t own_id) {
    Store *store = call->site->world.store;
    Score own;
    bool has_own = own_id && store_find(store, own_id, &own) && own.rules[0];
    Board board = boards_find(call);
    if (has_own && !*query_value(call->request->query, "level").text) {
        memcpy(board.level, own.level, sizeof board.level);
        memcpy(board.rules, own.rules, sizeof board.rules);
    }
    query.level = board.level;
    query.rules = board.rules;

    JsonWriter *writer = reply_begin_json(call->reply);
    boards_write(call, writer);
    // A board with no scores is known only while it is on the screen, and keeps its key after that.
    writer_text(writer, "board",
                *board.level ? boards_key(&board).text
                             : query_value(call->request->query, "level").text);
    writer_integer(writer, "total", store_count(store, query));
    ScoreList scores = {0};
    store_list(store, query, &scores);
    writer_begin_list(writer, "scores");
    LIST_EACH (score, scores)
        write_score(call, NULL, *score);
    writer_end_list(writer);
    LIST_FREE(scores);
    if (has_own && strcmp(own.level, board.level) == 0 && strcmp(own.rules, board.rules) == 0 &&
        (!query.day || query.day == own.day)) {
        write_score(call, "own", own);
        writer_integer(writer, "own_rank", store_rank(store, own_id, query.day).place);
    }
    writer_end_object(writer);
}

void board_scores(const Call *call) {
    ScoreQuery query = {.day = board_day(call), .newest_first = has(call, "order", "newest")};
    query.offset = count_in(call, "offset", 0, MOST_OFFSET);
    query.limit = count_in(call, "limit", USUAL_PAGE_SIZE, MOST_PAGE_SIZE);
    uint32_t own_id = (uint32_t)count_in(call, "score", 0, INT32_MAX);

    char key[REPLY_CACHE_KEY_SIZE];
    snprintf(key, sizeof key, "%d %d %d %d %u %u %.300s\n%s", query.day, query.newest_first,
             query.offset, query.limit, own_id, block_list_revision(call->site->world.block_list),
             boards_key(call->moment->board).text, query_value(call->request->query, "level").text);
    uint32_t revision = store_revision(call->site->world.store);
    const FileData *kept = reply_cache_find(&call->site->cache, key, revision);
    if (kept) {
        reply_bytes(call->reply, REPLY_JSON_TYPE, *kept);
        return;
    }
    write_scores(call, query, own_id);
    reply_finish(call->reply);
    reply_cache_put(&call->site->cache, key, revision, call->reply->body);
}

static void refuse_round(const Call *call) {
    reply_refuse(call->reply, 404, "That round is not kept.");
}

void board_photo(const Call *call) {
    uint32_t id;
    FileData png = {0};
    if (query_whole_number(call->rest, ".png", &id) &&
        store_photo(call->site->world.store, id, &png))
        reply_bytes(call->reply, "image/png", png);
    else
        refuse_round(call);
    free(png.bytes);
}

// The stored replay has the operator's paths, and drawings that may since have been removed.
void board_replay(const Call *call) {
    uint32_t id;
    FileData data;
    Replay replay = {0};
    if (query_whole_number(call->rest, ".replay", &id) &&
        store_replay(call->site->world.store, id, &data) &&
        replay_parse(&replay, "the replay", data, &(Error){""})) {
        call->reply->type = "application/octet-stream";
        reply_as_download(call->reply, "korokoro-%u.replay", id);
        replay_write_public(&replay, call->reply->json.file);
    } else {
        refuse_round(call);
    }
    replay_close(&replay);
}
