// How a client finds games: it sends a query to UDP port 47469, at a broadcast address, and each
// game answers the sender with one datagram. Numbers are big-endian.
//
//     query, at least 64 bytes              reply, at most 64 bytes
//     0   "KORO?"                           0   "KORO!"
//     5   u8  format, 1                     5   u8  format, 1
//     6   u32 nonce, any                    6   u32 the query's nonce
//     10  54 zeros                          10  u32 game_id, random for each run
//                                           14  u16 port: the game's N, at the reply's source
//                                           address 16  u8  oldest version of the protocol that it
//                                           speaks 17  u8  newest version 18  u8  name's length, at
//                                           most 45, then the name
//
// The padding means that a forged query gains its sender nothing, and a shorter one gets no reply.
// Later formats only add fields: a reader takes any format from 1 up, and ignores further bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DISCOVERY_PORT = 47469,
    DISCOVERY_FORMAT = 1,
    DISCOVERY_QUERY_SIZE = 64,
    DISCOVERY_MAX_NAME_SIZE = 45,
};

typedef struct {
    uint32_t nonce;
    uint32_t game_id; // tells one game that answers on two networks from two games
    uint16_t port;
    uint8_t oldest_version, newest_version;
    char name[DISCOVERY_MAX_NAME_SIZE + 1]; // the machine's
} DiscoveryReply;

void discovery_write_query(uint8_t bytes[DISCOVERY_QUERY_SIZE], uint32_t nonce);
bool discovery_read_query(const uint8_t *bytes, size_t size, uint32_t *nonce);

// Returns the reply's size.
size_t discovery_write_reply(uint8_t bytes[DISCOVERY_QUERY_SIZE], const DiscoveryReply *reply);
// Refuses port zero. Any byte of the name that is not printable ASCII becomes '?'.
bool discovery_read_reply(const uint8_t *bytes, size_t size, DiscoveryReply *reply);
