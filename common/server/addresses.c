#include "server/addresses.h"

#include "platform/interfaces.h"
#include "server/network.h"

#include <stdio.h>
#include <string.h>

enum { MOST_INTERFACES = 1024 };

Address address_from_number(uint32_t number) {
    Address address = {.number = number};
    address.netmask = ip_is_loopback(number) ? ip_of(255, 0, 0, 0) : UINT32_MAX;
    memcpy(address.text, ip_to_text(number).text, sizeof address.text);
    return address;
}

bool address_shares_subnet(const Address *address, uint32_t other) {
    return ((address->number ^ other) & address->netmask) == 0;
}

static Address describe(const NetworkInterface *each, bool reachable) {
    Address address = address_from_number(each->address);
    address.netmask = each->netmask;
    address.reachable = reachable;
    memcpy(address.interface, each->name, sizeof address.interface);
    return address;
}

// The default route breaks ties, which catches virtual bridges with names that we do not know. It
// also redeems a virtual cable or a bridge that is the machine's own way out, but never a VPN.
static int score(const NetworkInterface *each, AddressChoice choice) {
    const char *name = each->name;
    uint32_t number = each->address;
    int rank = network_rank(each, choice.prefers_cable);
    bool may_count = rank > 0 || strncmp(name, "veth", 4) == 0 || strncmp(name, "br-", 3) == 0;
    return 4 * rank + 2 * (rank > 0 && number == choice.kept) +
           (may_count && each->has_default_route);
}

static void insert(Addresses *addresses, int scores[ADDRESSES_MAX], Address address, int merit) {
    int place = addresses->count;
    while (place > 0 && scores[place - 1] < merit)
        place--;
    if (addresses->count < ADDRESSES_MAX)
        addresses->count++;
    for (int i = addresses->count - 1; i >= place; i--) {
        addresses->items[i] = i > place ? addresses->items[i - 1] : address;
        scores[i] = i > place ? scores[i - 1] : merit;
    }
}

static bool find_interfaces(Addresses *addresses, AddressChoice choice) {
    const uint32_t only = choice.bound;
    *addresses = (Addresses){0};
    int scores[ADDRESSES_MAX] = {0};
    insert(addresses, scores, address_from_number(only ? only : IP_LOOPBACK), 0);

    if (ip_is_loopback(only))
        return true;
    addresses->offline = true;
    NetworkInterface interfaces[MOST_INTERFACES];
    int count = interfaces_list(interfaces, MOST_INTERFACES);
    if (count < 0)
        return false;
    for (const NetworkInterface *each = interfaces; each < interfaces + count; each++) {
        if (!only) {
            int merit = score(each, choice);
            insert(addresses, scores, describe(each, merit > 0), merit);
        } else if (each->address == only) {
            addresses->items[0] = describe(each, true);
        }
    }
    addresses->offline = !addresses->items[0].reachable;
    return true;
}

const Address *addresses_lookup(const Addresses *addresses, uint32_t number) {
    for (int i = 0; i < addresses->count; i++) {
        if (addresses->items[i].number == number)
            return &addresses->items[i];
    }
    return NULL;
}

static void put_first(Addresses *addresses, uint32_t number) {
    const Address *own = addresses_lookup(addresses, number);
    Address first = own ? *own : address_from_number(number);
    first.reachable = !ip_is_loopback(number);
    if (!own && addresses->count < ADDRESSES_MAX)
        addresses->count++;
    size_t displaced = own ? (size_t)(own - addresses->items) : (size_t)addresses->count - 1;
    memmove(addresses->items + 1, addresses->items, displaced * sizeof first);
    addresses->items[0] = first;
}

bool addresses_find(Addresses *addresses, AddressChoice choice) {
    bool listed = find_interfaces(addresses, choice);
    if (choice.advertised) {
        // Any interface but loopback may be the way in, even one that is usually passed over.
        addresses->offline &= choice.bound || addresses->count == 1;
        addresses->is_advertised = true;
        put_first(addresses, choice.advertised);
    }
    return listed;
}

bool addresses_are_same(const Addresses *a, const Addresses *b, bool only_reachable) {
    for (int i = 0; i < ADDRESSES_MAX; i++) {
        const Address *x = &a->items[i], *y = &b->items[i];
        if ((!only_reachable || x->reachable || y->reachable) &&
            (x->number != y->number || x->netmask != y->netmask || x->reachable != y->reachable))
            return false;
    }
    return true;
}
