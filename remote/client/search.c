// Finds the games on the local networks, by a broadcast on each. A game's answer holds no code.
#include "korokoro_client.h"
#include "protocol/discovery.h"
#include "protocol/messages.h"

#include <enet/enet.h>
#include <stdio.h>
#ifndef _WIN32
#include <ifaddrs.h>
#include <net/if.h>
#endif

enum {
    MAX_GAMES = 64,
    REPEAT_MS = 200, // Wi-Fi never resends a broadcast that was lost
    MAX_WAIT_MS = 3600 * 1000,
};

typedef struct {
    ENetSocket socket;
    uint32_t nonce;
    KorokoroGame *games;
    uint32_t game_ids[MAX_GAMES];
    int count, capacity;
} GameSearch;

static void ask(const GameSearch *search, enet_uint32 host) {
    uint8_t bytes[DISCOVERY_QUERY_SIZE];
    discovery_write_query(bytes, search->nonce);
    enet_socket_send(search->socket, &(ENetAddress){host, DISCOVERY_PORT},
                     &(ENetBuffer){.data = bytes, .dataLength = sizeof bytes}, 1);
}

// Each subnet's own broadcast address needs no route, and leaves by the right interface. Returns
// false where the interfaces cannot be listed.
static bool ask_each_subnet(const GameSearch *search) {
#ifdef _WIN32
    (void)search;
    return false;
#else
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return false;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_netmask && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & IFF_UP) && (each->ifa_flags & (IFF_BROADCAST | IFF_LOOPBACK)))
            ask(search, ((const struct sockaddr_in *)each->ifa_addr)->sin_addr.s_addr |
                            ~((const struct sockaddr_in *)each->ifa_netmask)->sin_addr.s_addr);
    }
    freeifaddrs(interfaces);
    return true;
#endif
}

static void ask_everywhere(const GameSearch *search) {
    if (!ask_each_subnet(search))
        ask(search, ENET_HOST_BROADCAST);
    // Only Linux broadcasts on loopback.
    ask(search, ENET_HOST_TO_NET_32(0x7f000001));
}

static bool is_known(const GameSearch *search, uint32_t game_id) {
    for (int i = 0; i < search->count; i++) {
        if (search->game_ids[i] == game_id)
            return true;
    }
    return false;
}

static void take_reply(GameSearch *search) {
    uint8_t bytes[DISCOVERY_QUERY_SIZE];
    ENetAddress sender;
    DiscoveryReply reply;
    int size = enet_socket_receive(search->socket, &sender,
                                   &(ENetBuffer){.data = bytes, .dataLength = sizeof bytes}, 1);
    if (size <= 0 || !discovery_read_reply(bytes, (size_t)size, &reply) ||
        reply.nonce != search->nonce || is_known(search, reply.game_id) ||
        search->count >= search->capacity)
        return;
    search->game_ids[search->count] = reply.game_id;
    KorokoroGame *game = &search->games[search->count++];
    *game = (KorokoroGame){.port = reply.port,
                           .compatible = reply.oldest_version <= WIRE_VERSION &&
                                         reply.newest_version >= WIRE_VERSION};
    enet_address_get_host_ip(&sender, game->host, sizeof game->host);
    snprintf(game->name, sizeof game->name, "%s", reply.name);
}

static void ask_and_listen(GameSearch *search, enet_uint32 wait_ms) {
    enet_socket_set_option(search->socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(search->socket, ENET_SOCKOPT_BROADCAST, 1);
    enet_uint32 started_ms = enet_time_get(), ask_at_ms = 0;
    for (enet_uint32 at_ms = 0; at_ms < wait_ms; at_ms = enet_time_get() - started_ms) {
        if (at_ms >= ask_at_ms) {
            ask_everywhere(search);
            ask_at_ms = at_ms + REPEAT_MS;
        }
        enet_uint32 ready = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
        if (enet_socket_wait(search->socket, &ready,
                             (ask_at_ms < wait_ms ? ask_at_ms : wait_ms) - at_ms) != 0)
            return;
        take_reply(search);
    }
}

int korokoro_search(KorokoroGame *games, int capacity, int wait_ms) {
    if (enet_initialize() != 0)
        return -1;
    GameSearch search = {.socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                         .nonce = enet_time_get(),
                         .games = games,
                         .capacity = capacity < MAX_GAMES ? capacity : MAX_GAMES};
    bool opened = search.socket != ENET_SOCKET_NULL;
    if (opened && wait_ms > 0)
        ask_and_listen(&search, (enet_uint32)(wait_ms < MAX_WAIT_MS ? wait_ms : MAX_WAIT_MS));
    if (opened)
        enet_socket_destroy(search.socket);
    enet_deinitialize();
    return opened ? search.count : -1;
}
