#include "platform/interfaces.h"

#include "platform/windows/win32.h"

#include <iphlpapi.h>
#include <wchar.h>

// Names there are the user's own, in any language, so each gets the one that Linux would give it.
static const char *prefix_of(const IP_ADAPTER_ADDRESSES *adapter) {
    static const wchar_t *const VIRTUAL[] = {L"Hyper-V", L"VirtualBox", L"VMware", L"Bluetooth"};
    static const wchar_t *const TUNNELS[] = {L"TAP-", L"VPN", L"ZeroTier"};
    for (size_t i = 0; i < sizeof TUNNELS / sizeof *TUNNELS; i++) {
        if (wcsstr(adapter->Description, TUNNELS[i]))
            return "tun";
    }
    for (size_t i = 0; i < sizeof VIRTUAL / sizeof *VIRTUAL; i++) {
        if (wcsstr(adapter->Description, VIRTUAL[i]))
            return "veth";
    }
    return adapter->IfType == IF_TYPE_IEEE80211         ? "wlan"
           : adapter->IfType == IF_TYPE_ETHERNET_CSMACD ? "eth"
                                                        : "tun";
}

static IP_ADAPTER_ADDRESSES *list_adapters(void) {
    IP_ADAPTER_ADDRESSES *adapters = NULL;
    ULONG size = 1 << 15, result = ERROR_BUFFER_OVERFLOW;
    while (result == ERROR_BUFFER_OVERFLOW) {
        free(adapters);
        adapters = malloc(size);
        result = adapters
                     ? GetAdaptersAddresses(AF_INET,
                                            GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_DNS_SERVER,
                                            NULL, adapters, &size)
                     : ERROR_NOT_ENOUGH_MEMORY;
    }
    if (result == NO_ERROR)
        return adapters;
    free(adapters);
    return NULL;
}

int interfaces_list(NetworkInterface *interfaces, int most) {
    IP_ADAPTER_ADDRESSES *adapters = list_adapters();
    int count = 0;
    for (const IP_ADAPTER_ADDRESSES *adapter = adapters; adapter; adapter = adapter->Next) {
        if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK)
            continue;
        for (const IP_ADAPTER_UNICAST_ADDRESS *each = adapter->FirstUnicastAddress;
             each && count < most; each = each->Next) {
            int bits = each->OnLinkPrefixLength;
            interfaces[count] = (NetworkInterface){
                .address = ((const struct sockaddr_in *)each->Address.lpSockaddr)->sin_addr.s_addr,
                .netmask = bits ? htonl(UINT32_MAX << (32 - bits)) : 0,
                .has_default_route = adapter->FirstGatewayAddress != NULL};
            snprintf(interfaces[count++].name, sizeof interfaces->name, "%s%lu", prefix_of(adapter),
                     adapter->IfIndex);
        }
    }
    free(adapters);
    return count;
}
