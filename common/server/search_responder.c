#include "server/search_responder.h"

#include "core/log.h"
#include "platform/clock.h"
#include "platform/interfaces.h"
#include "platform/sockets.h"
#include "server/join_code.h"
#include "server/network.h"

#include <errno.h>
#include <string.h>

enum { MAX_QUERIES_PER_TURN = 64 };
static const Rate REPLY_RATE = {.per_s = 50, .burst = 50};

void search_responder_open(SearchResponder *responder, const Address *only, int game_port) {
    *responder = (SearchResponder){.sockets = {-1, -1, -1},
                                   .reply = {.port = (uint16_t)game_port,
                                             .oldest_version = WIRE_VERSION,
                                             .newest_version = WIRE_VERSION}};
    join_code_make_secret((uint8_t *)&responder->reply.game_id, sizeof responder->reply.game_id);
    interfaces_host_name(responder->reply.name, DISCOVERY_MAX_NAME_SIZE);
    responder->sockets[0] = network_share_port(only ? only->number : IP_ANY, DISCOVERY_PORT);
    if (responder->sockets[0] < 0) {
        log_warning("cannot listen on UDP port %d (%s), so korokoro-remote cannot find this game: "
                    "give it the address",
                    DISCOVERY_PORT, strerror(errno));
        return;
    }
    // A socket on one address hears no broadcasts: each kind needs a socket on its own address.
    if (only && only->netmask != UINT32_MAX)
        responder->sockets[1] = network_share_port(only->number | ~only->netmask, DISCOVERY_PORT);
    if (only && !ip_is_loopback(only->number))
        responder->sockets[2] = network_share_port(IP_BROADCAST, DISCOVERY_PORT);
}

void search_responder_close(SearchResponder *responder) {
    for (int i = 0; i < SEARCH_RESPONDER_SOCKETS; i++) {
        socket_close(responder->sockets[i]);
        responder->sockets[i] = -1;
    }
}

static bool is_neighbour(const Addresses *addresses, uint32_t sender) {
    for (int i = 0; i < addresses->count; i++) {
        if (address_shares_subnet(&addresses->items[i], sender))
            return true;
    }
    return false;
}

void search_responder_answer(SearchResponder *responder, int socket, const Addresses *addresses) {
    for (int i = 0; i < MAX_QUERIES_PER_TURN; i++) {
        uint8_t bytes[DISCOVERY_QUERY_SIZE];
        Endpoint sender;
        int size = socket_receive(socket, bytes, sizeof bytes, &sender);
        if (size < 0)
            return;
        if (discovery_read_query(bytes, (size_t)size, &responder->reply.nonce) &&
            is_neighbour(addresses, sender.address) &&
            rate_limit_take(&responder->allowance, REPLY_RATE, clock_seconds()))
            socket_send(responder->sockets[0], bytes,
                        discovery_write_reply(bytes, &responder->reply), &sender);
    }
}
