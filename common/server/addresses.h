// This machine's addresses, and which of them a phone is likeliest to reach. IPv4 only, as ENet is.
// Numbers are in network byte order.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "platform/interfaces.h"

enum { ADDRESSES_MAX = 16 };

typedef struct {
    uint32_t number, netmask;
    char text[IP_TEXT_SIZE];
    char interface[16];
    bool reachable; // not loopback, a container's or a VPN's
} Address;

typedef struct {
    Address items[ADDRESSES_MAX]; // the first is the one that phones are given
    int count;                    // at least one
    bool is_advertised;           // the first was named by the user
    bool offline;                 // no network, or none with the address that was asked for
} Addresses;

// Which address phones are given. Zero is none.
typedef struct {
    uint32_t bound;      // the only one that is listened on
    uint32_t advertised; // comes first, whether or not it is this machine's
    uint32_t kept;       // comes before others of its rank, so that a printed sign stays true
    bool prefers_cable;  // a private address on a cable comes before Wi-Fi
} AddressChoice;

// Every interface that is up, likeliest first, and 127.0.0.1 after the reachable ones; or the bound
// address alone. Returns false, and looks offline, where the system will not list its interfaces.
bool addresses_find(Addresses *addresses, AddressChoice choice);
// NULL where it is not among them.
const Address *addresses_lookup(const Addresses *addresses, uint32_t number);

bool addresses_are_same(const Addresses *a, const Addresses *b, bool only_reachable);

Address address_from_number(uint32_t number);
bool address_shares_subnet(const Address *address, uint32_t other);
