// The listening sockets. Addresses are in network byte order.
#pragma once

#include "core/error.h"
#include "server/addresses.h"
#include "server/server.h"

// How long a listener is left alone when there is no handle to accept with. Its connection still
// waits, and would otherwise wake the thread for ever.
enum { NETWORK_REST_MS = 100 };

// Connections at once. A phone has a peer and a stream, or up to four of the last kind.
typedef struct {
    int peers, streams, web;
} NetworkLimits;

enum { NETWORK_MOST_PEERS = 320, NETWORK_MOST_STREAMS = 320, NETWORK_MOST_WEB = 1024 };

typedef struct {
    NetworkLimits limits;
    AddressChoice choice;
    Addresses addresses; // as they were on opening
    int port;
    int datagrams;           // UDP, on the port
    int frames, http, https; // TCP listeners, from the port up
} Network;

// Reads the addresses of --bind and --advertise.
bool network_read_choice(const ServerConfig *config, AddressChoice *choice, Error *error);

// Binds all four sockets, non-blocking. Call network_close even when it fails.
bool network_open(Network *network, const ServerConfig *config, Error *error, int *exit_status);
void network_close(Network *network);

// How likely a phone is to reach an interface: higher is likelier, and zero is never.
int network_rank(const NetworkInterface *interface, bool prefers_cable);

// The usual limits, or those for a crowd, for which it asks the system for more files. They are
// lower where the process may open few, so that a full transport leaves descriptors for the other
// one and for the game.
NetworkLimits network_afford_limits(bool for_crowd);

// A non-blocking UDP socket on a port that other games may listen on too, or -1 with errno set.
int network_share_port(uint32_t address, int port);
