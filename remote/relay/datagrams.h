// The relay's UDP half. Each client gets a socket of its own toward the target, as behind a NAT.
#pragma once

#include "relay/path.h"
#include "relay/sockets.h"

enum { DATAGRAMS_MAX_FLOWS = 64 }; // one more replaces the longest unused

typedef struct {
    Endpoint client;
    int socket;
    double used_s;
    Packet *packets[WAY_COUNT];
    uint64_t newest_delivered[WAY_COUNT];
} Flow;

typedef struct {
    int listener; // -1 for none
    int target_port;
    Flow flows[DATAGRAMS_MAX_FLOWS];
    int flow_count;
} Datagrams;

// Takes in what has come, delivers what is due, and says what to wait for next.
void datagrams_turn(Datagrams *datagrams, NetworkPath *path, Wait *wait);
void datagrams_destroy(Datagrams *datagrams);
