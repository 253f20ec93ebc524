#include "platform/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

static uint32_t address_in(const struct sockaddr *address) {
    return address ? ((const struct sockaddr_in *)address)->sin_addr.s_addr : 0;
}

// Only Linux says.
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

// libuv's own list does not say which are point to point, as a VPN is.
int interfaces_list(NetworkInterface *interfaces, int most) {
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return -1;
    int count = 0;
    for (const struct ifaddrs *each = all; each && count < most; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            !(each->ifa_flags & IFF_RUNNING) || ip_is_loopback(address_in(each->ifa_addr)))
            continue;
        interfaces[count] = (NetworkInterface){
            .address = address_in(each->ifa_addr),
            .netmask = address_in(each->ifa_netmask),
            .is_point_to_point = each->ifa_flags & (IFF_POINTOPOINT | IFF_LOOPBACK),
            .has_default_route = has_default_route(each->ifa_name)};
        snprintf(interfaces[count++].name, sizeof interfaces->name, "%s", each->ifa_name);
    }
    freeifaddrs(all);
    return count;
}
