#include "stand/pages/reply_cache.h"

#include "core/memory.h"

#include <string.h>

void reply_cache_destroy(ReplyCache *cache) {
    for (int i = 0; i < REPLY_CACHE_SLOTS; i++)
        free(cache->slots[i].body.bytes);
    *cache = (ReplyCache){0};
}

const FileData *reply_cache_find(ReplyCache *cache, const char *key, uint32_t revision) {
    for (CachedReply *slot = cache->slots; slot < cache->slots + REPLY_CACHE_SLOTS; slot++) {
        if (slot->body.bytes && slot->revision == revision && strcmp(slot->key, key) == 0) {
            slot->last_use = ++cache->uses;
            return &slot->body;
        }
    }
    return NULL;
}

void reply_cache_put(ReplyCache *cache, const char *key, uint32_t revision, FileData body) {
    CachedReply *oldest = cache->slots;
    for (CachedReply *slot = cache->slots; slot < cache->slots + REPLY_CACHE_SLOTS; slot++)
        oldest = slot->last_use < oldest->last_use ? slot : oldest;
    snprintf(oldest->key, sizeof oldest->key, "%s", key);
    oldest->revision = revision;
    oldest->last_use = ++cache->uses;
    oldest->body = (FileData){memory_resize(oldest->body.bytes, body.size + 1, 1), body.size};
    memcpy(oldest->body.bytes, body.bytes, body.size);
    oldest->body.bytes[body.size] = '\0';
}
