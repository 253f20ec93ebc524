#include "server/addresses.h"

#include "server/network.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>

Address address_from_number(uint32_t number) {
    Address address = {.number = number};
    address.netmask = address_is_loopback(number) ? htonl(IN_CLASSA_NET) : UINT32_MAX;
    inet_ntop(AF_INET, &number, address.text, sizeof address.text);
    return address;
}

bool address_is_loopback(uint32_t number) {
    return ntohl(number) >> 24 == IN_LOOPBACKNET;
}

bool address_shares_subnet(const Address *address, uint32_t other) {
    return ((address->number ^ other) & address->netmask) == 0;
}

static uint32_t number_of(const struct sockaddr *address) {
    return address ? ((const struct sockaddr_in *)address)->sin_addr.s_addr : 0;
}

static bool is_live(const struct ifaddrs *each) {
    return each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
           (each->ifa_flags & IFF_RUNNING) && !address_is_loopback(number_of(each->ifa_addr));
}

static Address describe(const struct ifaddrs *each, bool reachable) {
    Address address = address_from_number(number_of(each->ifa_addr));
    address.netmask = number_of(each->ifa_netmask);
    address.reachable = reachable;
    snprintf(address.interface, sizeof address.interface, "%s", each->ifa_name);
    return address;
}

// Linux only; elsewhere no interface is known to have one.
static bool has_default_route(const char *interface) {
    FILE *routes = fopen("/proc/net/route", "re");
    if (!routes)
        return false;
    bool found = false;
    char line[256], name[32], mask[16];
    while (!found && fgets(line, sizeof line, routes))
        found = sscanf(line, "%31s %*s %*s %*s %*s %*s %*s %15s", name, mask) == 2 &&
                strcmp(name, interface) == 0 && strcmp(mask, "00000000") == 0;
    fclose(routes);
    return found;
}

// The default route breaks ties, which catches virtual bridges with names that we do not know. It
// also redeems a virtual cable or a bridge that is the machine's own way out, but never a VPN.
static int score(const struct ifaddrs *each, AddressChoice choice) {
    const char *name = each->ifa_name;
    uint32_t number = number_of(each->ifa_addr);
    int rank = network_rank(name, each->ifa_flags, number, choice.prefers_cable);
    bool may_count = rank > 0 || strncmp(name, "veth", 4) == 0 || strncmp(name, "br-", 3) == 0;
    return 4 * rank + 2 * (rank > 0 && number == choice.kept) +
           (may_count && has_default_route(name));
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
    insert(addresses, scores, address_from_number(only ? only : htonl(INADDR_LOOPBACK)), 0);
    struct ifaddrs *interfaces = NULL;
    if (address_is_loopback(only))
        return true;
    addresses->offline = true;
    if (getifaddrs(&interfaces) != 0)
        return false;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (is_live(each) && !only) {
            int merit = score(each, choice);
            insert(addresses, scores, describe(each, merit > 0), merit);
        } else if (is_live(each) && number_of(each->ifa_addr) == only) {
            addresses->items[0] = describe(each, true);
        }
    }
    if (interfaces)
        freeifaddrs(interfaces);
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
    first.reachable = !address_is_loopback(number);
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
