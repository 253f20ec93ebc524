// Answers the queries of clients that search for a game (wire/discovery.h). Nothing here blocks.
#pragma once

#include "protocol/discovery.h"
#include "server/addresses.h"
#include "server/rate_limit.h"

enum { SEARCH_RESPONDER_SOCKETS = 3 };

typedef struct {
    int sockets[SEARCH_RESPONDER_SOCKETS]; // -1 where unused; replies leave by the first
    DiscoveryReply reply;
    RateLimit allowance;
} SearchResponder;

// `only` is the address that the game is bound to, or NULL. Being unable to listen is a warning,
// as the game can still be joined by its address.
void search_responder_open(SearchResponder *search_responder, const Address *only, int game_port);
void search_responder_close(SearchResponder *search_responder);

// Answers what waits on one of its sockets, where it comes from the subnet of one of `addresses`.
void search_responder_answer(SearchResponder *search_responder, int socket,
                             const Addresses *addresses);
