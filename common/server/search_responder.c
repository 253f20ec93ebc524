#include "server/search_responder.h"

#include "core/clock.h"
#include "core/log.h"
#include "server/join_code.h"
#include "server/network.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_QUERIES_PER_TURN = 64 };
static const Rate REPLY_RATE = {.per_s = 50, .burst = 50};

void search_responder_open(SearchResponder *search_responder, const Address *only, int game_port) {
    *search_responder = (SearchResponder){.sockets = {-1, -1, -1},
                                          .reply = {.port = (uint16_t)game_port,
                                                    .oldest_version = WIRE_VERSION,
                                                    .newest_version = WIRE_VERSION}};
    join_code_make_secret((uint8_t *)&search_responder->reply.game_id,
                          sizeof search_responder->reply.game_id);
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    memcpy(search_responder->reply.name, name, DISCOVERY_MAX_NAME_SIZE);

    search_responder->sockets[0] =
        network_share_port(only ? only->number : INADDR_ANY, DISCOVERY_PORT);
    if (search_responder->sockets[0] < 0) {
        log_warning("cannot listen on UDP port %d (%s), so korokoro-remote cannot find this game: "
                    "give it the address",
                    DISCOVERY_PORT, strerror(errno));
        return;
    }
    // A socket on one address hears no broadcasts: each kind needs a socket on its own address.
    if (only && only->netmask != UINT32_MAX)
        search_responder->sockets[1] =
            network_share_port(only->number | ~only->netmask, DISCOVERY_PORT);
    if (only && !address_is_loopback(only->number))
        search_responder->sockets[2] = network_share_port(INADDR_BROADCAST, DISCOVERY_PORT);
}

void search_responder_close(SearchResponder *search_responder) {
    for (int i = 0; i < SEARCH_RESPONDER_SOCKETS; i++) {
        if (search_responder->sockets[i] >= 0)
            close(search_responder->sockets[i]);
        search_responder->sockets[i] = -1;
    }
}

static bool is_neighbour(const Addresses *addresses, uint32_t sender) {
    for (int i = 0; i < addresses->count; i++) {
        if (address_shares_subnet(&addresses->items[i], sender))
            return true;
    }
    return false;
}

void search_responder_answer(SearchResponder *search_responder, int socket,
                             const Addresses *addresses) {
    for (int i = 0; i < MAX_QUERIES_PER_TURN; i++) {
        uint8_t bytes[DISCOVERY_QUERY_SIZE];
        struct sockaddr_in sender = {0};
        ssize_t size = recvfrom(socket, bytes, sizeof bytes, 0, (struct sockaddr *)&sender,
                                &(socklen_t){sizeof sender});
        if (size < 0)
            return;
        if (discovery_read_query(bytes, (size_t)size, &search_responder->reply.nonce) &&
            is_neighbour(addresses, sender.sin_addr.s_addr) &&
            rate_limit_take(&search_responder->allowance, REPLY_RATE, clock_seconds()))
            sendto(search_responder->sockets[0], bytes,
                   discovery_write_reply(bytes, &search_responder->reply), 0,
                   (struct sockaddr *)&sender, sizeof sender);
    }
}
