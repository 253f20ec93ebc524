// Answers kept until the scores change, so that a hall full of phones asks the database once.
#pragma once

#include "core/file.h"

#include <stdint.h>

enum { REPLY_CACHE_SLOTS = 32, REPLY_CACHE_KEY_SIZE = 640 };

typedef struct {
    char key[REPLY_CACHE_KEY_SIZE];
    uint32_t revision;
    uint64_t last_use;
    FileData body;
} CachedReply;

// Starts zeroed.
typedef struct {
    CachedReply slots[REPLY_CACHE_SLOTS];
    uint64_t uses;
} ReplyCache;

void reply_cache_destroy(ReplyCache *cache);

// NULL unless it was put there at this revision.
const FileData *reply_cache_find(ReplyCache *cache, const char *key, uint32_t revision);

// Copies the body, in place of the one that was used longest ago.
void reply_cache_put(ReplyCache *cache, const char *key, uint32_t revision, FileData body);
