// This machine's side of the network: the address that phones are given, and the listening
// sockets. IPv4 only, as ENet is. Addresses are in network byte order.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { NETWORK_MAX_ADDRESSES = 16, NETWORK_ADDRESS_TEXT_SIZE = 16 };

typedef struct {
    uint32_t bind_address;                     // zero for every interface
    uint32_t addresses[NETWORK_MAX_ADDRESSES]; // that reach us; the first is the one to show
    int address_count;
    char shown[NETWORK_ADDRESS_TEXT_SIZE];
    int port;
    int datagrams;           // UDP, on the port
    int frames, http, https; // TCP listeners, from the port up
} Network;

// Binds all four sockets, non-blocking. Call network_close even when it fails.
// `hidden_port` is as in HostConfig.
bool network_open(Network *network, const char *bind_address, int port, int hidden_port,
                  Error *error, int *exit_status);
void network_close(Network *network);

// How likely a phone is to reach an interface: higher is likelier, and zero is never.
int network_rank(const char *interface_name, unsigned interface_flags, uint32_t address);

// The next connection, non-blocking and with Nagle's delay off, or -1.
int network_accept(int listener, uint32_t *peer_address);

// Makes a descriptor non-blocking, and closed in any program that this one starts.
void network_prepare(int descriptor);
