#include "stand/pages/boards.h"

#include "core/hash.h"
#include "stand/pages/reply.h"

#include <string.h>

static unsigned digest_of(const char *text) {
    return (unsigned)hash_bytes(HASH_START, text, strlen(text));
}

// The key of an operator's own level is its path, which is not for the hall to read.
static Path level_key_of(const Board *board) {
    return strchr(board->level, '/') ? paths_format("own-%08x", digest_of(board->level))
                                     : paths_format("%s", board->level);
}

Path boards_key(const Board *board) {
    return paths_format("%s.%08x", level_key_of(board).text, digest_of(board->rules));
}

Path boards_level_of(const Board *board) {
    size_t length = strlen(board->level), suffix = strlen(STORE_PARTY_SUFFIX);
    bool is_party =
        length > suffix && strcmp(board->level + length - suffix, STORE_PARTY_SUFFIX) == 0;
    return paths_format("%.*s", (int)(is_party ? length - suffix : length), board->level);
}

static bool is_same(const Board *a, const Board *b) {
    return strcmp(a->level, b->level) == 0 && strcmp(a->rules, b->rules) == 0;
}

static BoardList list_all(const Call *call) {
    BoardList stored = {0}, all = {0};
    store_boards(call->site->world.store, &stored);
    LIST_PUSH(all, *call->moment->board);
    LIST_EACH (board, stored) {
        if (!is_same(board, call->moment->board))
            LIST_PUSH(all, *board);
    }
    LIST_FREE(stored);
    return all;
}

static uint32_t recency_of(const Call *call, const Board *board) {
    if (is_same(board, call->moment->board))
        return UINT32_MAX;
    ScoreList newest = {0};
    store_list(call->site->world.store,
               (ScoreQuery){
                   .level = board->level, .rules = board->rules, .newest_first = true, .limit = 1},
               &newest);
    uint32_t id = newest.count ? newest.items[0].id : 0;
    LIST_FREE(newest);
    return id;
}

// Whether no other board of its level has been played since.
static bool is_latest(const Call *call, const BoardList *all, const Board *board) {
    LIST_EACH (other, *all) {
        if (other != board && strcmp(other->level, board->level) == 0 &&
            recency_of(call, other) > recency_of(call, board))
            return false;
    }
    return true;
}

Board boards_find(const Call *call) {
    QueryValue wanted = query_value(call->request->query, "level");
    if (!*wanted.text)
        return *call->moment->board;
    Board found = {"", ""};
    BoardList all = list_all(call);
    LIST_EACH (board, all) {
        if (strcmp(boards_key(board).text, wanted.text) == 0 ||
            (strcmp(level_key_of(board).text, wanted.text) == 0 && is_latest(call, &all, board)))
            found = *board;
    }
    LIST_FREE(all);
    return found;
}

const char *boards_level_name(const Call *call, const char *level) {
    const char *listed = level_names_find(&call->site->levels, level),
               *own = call->moment->level->name;
    // A level with no name goes by its file's.
    if (strcmp(level, call->moment->board->level) == 0 &&
        (listed || strcmp(own, paths_stem(level).text) != 0))
        return own;
    return listed ? listed : strchr(level, '/') ? "Own level" : level;
}

static bool has_rival(const BoardList *all, const Board *board) {
    LIST_EACH (other, *all) {
        if (other != board && strcmp(other->level, board->level) == 0)
            return true;
    }
    return false;
}

void boards_write(const Call *call, JsonWriter *writer) {
    BoardList all = list_all(call);
    writer_begin_list(writer, "levels");
    LIST_EACH (board, all) {
        Path level = boards_level_of(board), key = boards_key(board);
        bool is_party = strcmp(level.text, board->level) != 0, needs_rules = has_rival(&all, board);
        writer_begin_object(writer, NULL);
        writer_text(writer, "key",
                    is_latest(call, &all, board) ? level_key_of(board).text : key.text);
        writer_text(writer, "board", key.text);
        writer_text(writer, "name",
                    paths_format("%s%s%s%s", boards_level_name(call, level.text),
                                 is_party ? " (party)" : "", needs_rules ? " · " : "",
                                 needs_rules ? board->rules : "")
                        .text);
        writer_end_object(writer);
    }
    writer_end_list(writer);
    LIST_FREE(all);
}
