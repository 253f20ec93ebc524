#include "server/network.h"

#include "core/memory.h"

#include "platform/interfaces.h"
#include "platform/libc.h"
#include "platform/resources.h"
#include "platform/sockets.h"
#include <errno.h>
#include <string.h>

enum { MAX_PORT = 65533, SPARED_DESCRIPTORS = 64, FEWEST_CONNECTIONS = 8 };
enum { RANK_NEVER, RANK_PUBLIC, RANK_PRIVATE, RANK_WIRELESS, RANK_STAND_CABLE };
// Tried when the usual ports are taken. They lie below those that outgoing connections use.
enum { FIRST_SPARE_PORT = 17470, SPARE_PLACES = 20, PORTS_PER_GAME = 3 };

// Containers, virtual machines, VPNs and mobile data.
static const char *const VIRTUAL_PREFIXES[] = {
    "docker",    "br-",     "veth",  "virbr",  "vbox", "vmnet", "lxc",    "lxd",
    "cni",       "podman",  "tun",   "tap",    "utun", "wg",    "zt",     "ppp",
    "tailscale", "flannel", "cali",  "cilium", "kube", "incus", "mpqemu", "waydroid",
    "nordlynx",  "proton",  "ipsec", "ww",     "vnic", "vmenet"};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

int network_rank(const NetworkInterface *interface, bool prefers_cable) {
    uint32_t number = ip_value(interface->address);
    bool is_link_local = number >> 16 == (169 << 8 | 254);
    bool is_virtual = interface->is_point_to_point;
    for (int i = 0; i < COUNT_OF(VIRTUAL_PREFIXES); i++)
        is_virtual |= starts_with(interface->name, VIRTUAL_PREFIXES[i]);
    if (is_virtual || is_link_local)
        return RANK_NEVER;
    // A Mac laptop's Wi-Fi is en0, a name that Linux does not give.
    if (starts_with(interface->name, "wl") || strcmp(interface->name, "en0") == 0)
        return RANK_WIRELESS;
    bool is_private =
        number >> 24 == 10 || number >> 20 == (172 << 4 | 1) || number >> 16 == (192 << 8 | 168);
    if (!is_private)
        return RANK_PUBLIC;
    return prefers_cable ? RANK_STAND_CABLE : RANK_PRIVATE;
}

static bool parse_address(const char *option, const char *text, uint32_t *address, Error *error) {
    *address = 0;
    if (!text)
        return true;
    // The kernel would bind a multicast or broadcast address, though nobody can connect to one.
    if (ip_from_text(strcasecmp(text, "localhost") == 0 ? "127.0.0.1" : text, address) &&
        ip_value(*address) >> 24 < 224)
        return true;
    return error_set(error,
                     "%s takes an IPv4 address of this machine, such as "
                     "192.168.1.20, not \"%.64s\"",
                     option, text);
}

bool network_read_choice(const ServerConfig *config, AddressChoice *choice, Error *error) {
    *choice = (AddressChoice){.kept = config->last_address, .prefers_cable = config->prefers_cable};
    return parse_address("--bind", config->bind_address, &choice->bound, error) &&
           parse_address("--advertise", config->advertised_address, &choice->advertised, error);
}

int network_share_port(uint32_t address, int port) {
    return socket_listen((SocketConfig){SOCKET_UDP, .shares_port = true},
                         (Endpoint){address, port});
}

static bool explain_failure(const char *address, int port, Error *error, int *exit_status) {
    if (errno == EADDRNOTAVAIL)
        return error_set(error,
                         "--bind %s is not an address of this machine: name one, or leave "
                         "--bind out",
                         address);
    if (errno == EACCES)
        return error_set(error, "port %d needs privileges: pass a --port of 1024 or more", port);
    *exit_status = EXIT_CHECK_FAILED;
    if (errno == EADDRINUSE)
        return error_set(error, "port %d is in use: stop the other program, or pass --port", port);
    return error_set(error, "cannot listen on port %d (%s): try another --port", port,
                     strerror(errno));
}

// Returns 0, or the port that failed, with errno set.
static int open_ports(Network *network, uint32_t address, int first) {
    network_close(network);
    const struct {
        int *socket;
        SocketType type;
        int port;
    } sockets[] = {{&network->datagrams, SOCKET_UDP, first},
                   {&network->frames, SOCKET_TCP, first},
                   {&network->http, SOCKET_TCP, first + 1},
                   {&network->https, SOCKET_TCP, first + 2}};
    for (int i = 0; i < COUNT_OF(sockets); i++) {
        *sockets[i].socket = socket_listen((SocketConfig){.type = sockets[i].type},
                                           (Endpoint){address, sockets[i].port});
        if (*sockets[i].socket < 0)
            return sockets[i].port;
    }
    return 0;
}

bool network_open(Network *network, const ServerConfig *config, Error *error, int *exit_status) {
    *network =
        (Network){.port = config->port, .datagrams = -1, .frames = -1, .http = -1, .https = -1};
    *exit_status = EXIT_BAD_INPUT;
    if (config->port < 1 || config->port > MAX_PORT)
        return error_set(error, "--port takes a number from 1 to %d, as the next two are used too",
                         MAX_PORT);
    if (!network_read_choice(config, &network->choice, error))
        return false;

    int failed = config->hidden_port ? open_ports(network, IP_LOOPBACK, config->hidden_port)
                                     : open_ports(network, network->choice.bound, config->port);
    // Any program's outgoing connection may hold one of the usual ports, for a minute after it
    // ends.
    for (int i = 0; failed && errno == EADDRINUSE && config->may_move_port && i < SPARE_PLACES;
         i++) {
        network->port = FIRST_SPARE_PORT + i * PORTS_PER_GAME;
        failed = open_ports(network, network->choice.bound, network->port);
    }
    if (failed)
        return explain_failure(config->bind_address ? config->bind_address : "0.0.0.0", failed,
                               error, exit_status);
    addresses_find(&network->addresses, network->choice);
    return true;
}

void network_close(Network *network) {
    int *descriptors[] = {&network->datagrams, &network->frames, &network->http, &network->https};
    for (int i = 0; i < COUNT_OF(descriptors); i++) {
        socket_close(*descriptors[i]);
        *descriptors[i] = -1;
    }
}

static int afford(int wanted, int most_files) {
    int half = (most_files - SPARED_DESCRIPTORS) / 2;
    return half >= wanted ? wanted : half > FEWEST_CONNECTIONS ? half : FEWEST_CONNECTIONS;
}

NetworkLimits network_afford_limits(bool for_crowd) {
    static const NetworkLimits USUAL = {.peers = 192, .streams = 64, .web = 400};
    static const NetworkLimits CROWD = {NETWORK_MOST_PEERS, NETWORK_MOST_STREAMS, NETWORK_MOST_WEB};
    const NetworkLimits wanted = for_crowd ? CROWD : USUAL;
    int most_files = resources_open_files(for_crowd ? wanted.web * 2 + SPARED_DESCRIPTORS : 0);
    return (NetworkLimits){wanted.peers, afford(wanted.streams, most_files),
                           afford(wanted.web, most_files)};
}
