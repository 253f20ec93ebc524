#include "protocol/discovery.h"

#include <string.h>

enum {
    AT_FORMAT = 5,
    AT_NONCE = 6,
    AT_GAME_ID = 10,
    AT_PORT = 14,
    AT_OLDEST_VERSION = 16,
    AT_NEWEST_VERSION,
    AT_NAME_SIZE,
    AT_NAME,
};
_Static_assert(AT_NAME + DISCOVERY_MAX_NAME_SIZE <= DISCOVERY_QUERY_SIZE,
               "a reply is never larger than its query");

static const char QUERY_MARK[] = "KORO?", REPLY_MARK[] = "KORO!";

static void put(uint8_t *bytes, int size, uint32_t value) {
    for (int i = size - 1; i >= 0; i--, value >>= 8)
        bytes[i] = (uint8_t)value;
}

static uint32_t get(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static void begin(uint8_t *bytes, const char *mark, uint32_t nonce) {
    memset(bytes, 0, DISCOVERY_QUERY_SIZE);
    memcpy(bytes, mark, AT_FORMAT);
    bytes[AT_FORMAT] = DISCOVERY_FORMAT;
    put(bytes + AT_NONCE, 4, nonce);
}

static bool begins_with(const uint8_t *bytes, const char *mark) {
    return memcmp(bytes, mark, AT_FORMAT) == 0 && bytes[AT_FORMAT] != 0;
}

void discovery_write_query(uint8_t bytes[DISCOVERY_QUERY_SIZE], uint32_t nonce) {
    begin(bytes, QUERY_MARK, nonce);
}

bool discovery_read_query(const uint8_t *bytes, size_t size, uint32_t *nonce) {
    if (size < DISCOVERY_QUERY_SIZE || !begins_with(bytes, QUERY_MARK))
        return false;
    *nonce = get(bytes + AT_NONCE, 4);
    return true;
}

size_t discovery_write_reply(uint8_t bytes[DISCOVERY_QUERY_SIZE], const DiscoveryReply *reply) {
    size_t name_size = strnlen(reply->name, DISCOVERY_MAX_NAME_SIZE);
    begin(bytes, REPLY_MARK, reply->nonce);
    put(bytes + AT_GAME_ID, 4, reply->game_id);
    put(bytes + AT_PORT, 2, reply->port);
    bytes[AT_OLDEST_VERSION] = reply->oldest_version;
    bytes[AT_NEWEST_VERSION] = reply->newest_version;
    bytes[AT_NAME_SIZE] = (uint8_t)name_size;
    memcpy(bytes + AT_NAME, reply->name, name_size);
    return AT_NAME + name_size;
}

bool discovery_read_reply(const uint8_t *bytes, size_t size, DiscoveryReply *reply) {
    if (size < AT_NAME || !begins_with(bytes, REPLY_MARK) ||
        bytes[AT_NAME_SIZE] > DISCOVERY_MAX_NAME_SIZE || bytes[AT_NAME_SIZE] > size - AT_NAME)
        return false;
    *reply = (DiscoveryReply){.nonce = get(bytes + AT_NONCE, 4),
                              .game_id = get(bytes + AT_GAME_ID, 4),
                              .port = (uint16_t)get(bytes + AT_PORT, 2),
                              .oldest_version = bytes[AT_OLDEST_VERSION],
                              .newest_version = bytes[AT_NEWEST_VERSION]};
    for (int i = 0; i < bytes[AT_NAME_SIZE]; i++) {
        uint8_t letter = bytes[AT_NAME + i];
        reply->name[i] = letter >= ' ' && letter <= '~' ? (char)letter : '?';
    }
    return reply->port != 0;
}
