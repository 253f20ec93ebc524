// Answers the queries of clients that search for a game (wire/discovery.h). Nothing here blocks.
#pragma once

#include "host/addresses.h"
#include "host/allowance.h"
#include "wire/discovery.h"

enum { BEACON_SOCKETS = 3 };

typedef struct {
    int sockets[BEACON_SOCKETS]; // -1 where unused; replies leave by the first
    DiscoveryReply reply;
    Allowance allowance;
} Beacon;

// `only` is the address that the game is bound to, or NULL. Being unable to listen is a warning,
// as the game can still be joined by its address.
void beacon_open(Beacon *beacon, const Address *only, int game_port);
void beacon_close(Beacon *beacon);

// Answers what waits on one of its sockets, where it comes from the subnet of one of `addresses`.
void beacon_answer(Beacon *beacon, int socket, const Addresses *addresses);
