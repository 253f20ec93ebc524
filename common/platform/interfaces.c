#include "platform/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

uint32_t ip_of(uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
    return htonl((uint32_t)a << 24 | b << 16 | c << 8 | d);
}

uint32_t ip_value(uint32_t address) {
    return ntohl(address);
}

bool ip_is_loopback(uint32_t address) {
    return ip_value(address) >> 24 == IN_LOOPBACKNET;
}

bool ip_from_text(const char *text, uint32_t *address) {
    return uv_inet_pton(AF_INET, text, address) == 0;
}

IpText ip_to_text(uint32_t address) {
    IpText text = {""};
    uv_inet_ntop(AF_INET, &address, text.text, sizeof text.text);
    return text;
}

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

void interfaces_host_name(char *name, size_t size) {
    char whole[UV_MAXHOSTNAMESIZE] = "";
    uv_os_gethostname(whole, &(size_t){sizeof whole});
    memcpy(name, whole, size < sizeof whole ? size : sizeof whole);
}
