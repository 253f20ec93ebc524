#include "server/network.h"

#include "core/memory.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_PORT = 65533, BACKLOG = 1024, SPARED_DESCRIPTORS = 64, FEWEST_CONNECTIONS = 8 };
enum { RANK_NEVER, RANK_PUBLIC, RANK_PRIVATE, RANK_WIRELESS, RANK_STAND_CABLE };
// Tried when the usual ports are taken. They lie below those that outgoing connections use.
enum { FIRST_SPARE_PORT = 17470, SPARE_PLACES = 20, PORTS_PER_GAME = 3 };

// Containers, virtual machines, VPNs and mobile data.
static const char *const VIRTUAL_PREFIXES[] = {
    "docker", "br-",    "veth",      "virbr",    "vbox",   "vmnet",  "lxc",
    "lxd",    "cni",    "podman",    "tun",      "tap",    "utun",   "wg",
    "zt",     "ppp",    "tailscale", "flannel",  "cali",   "cilium", "kube",
    "incus",  "mpqemu", "waydroid",  "nordlynx", "proton", "ipsec",  "ww"};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

int network_rank(const char *interface_name, unsigned interface_flags, uint32_t address,
                 bool prefers_cable) {
    uint32_t number = ntohl(address);
    bool link_local = number >> 16 == (169 << 8 | 254);
    if (!(interface_flags & IFF_RUNNING) || (interface_flags & IFF_LOOPBACK) || link_local)
        return RANK_NEVER;
    bool is_virtual = interface_flags & IFF_POINTOPOINT;
    for (int i = 0; i < COUNT_OF(VIRTUAL_PREFIXES); i++)
        is_virtual |= starts_with(interface_name, VIRTUAL_PREFIXES[i]);
    if (is_virtual)
        return RANK_NEVER;
    if (starts_with(interface_name, "wl"))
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
    if (inet_pton(AF_INET, strcasecmp(text, "localhost") == 0 ? "127.0.0.1" : text, address) == 1 &&
        ntohl(*address) >> 24 < 224)
        return true;
    return error_set(error,
                     "%s takes an IPv4 address of this machine, such as "
                     "192.168.1.20, not \"%.64s\"",
                     option, text);
}

bool network_read_choice(const ServerConfig *config, AddressChoice *choice, Error *error) {
    *choice = (AddressChoice){.kept = config->last_address, .prefers_cable = config->is_stand};
    return parse_address("--bind", config->bind_address, &choice->bound, error) &&
           parse_address("--advertise", config->advertised_address, &choice->advertised, error);
}

void network_prepare(int descriptor) {
    fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

// On failure errno says why.
static bool open_socket(int *descriptor, int type, uint32_t address, int port, bool reuses) {
    *descriptor = socket(AF_INET, type, 0);
    if (*descriptor < 0)
        return false;
    network_prepare(*descriptor);
    if (reuses)
        setsockopt(*descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    struct sockaddr_in local = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = {address}};
    return bind(*descriptor, (struct sockaddr *)&local, sizeof local) == 0 &&
           (type != SOCK_STREAM || listen(*descriptor, BACKLOG) == 0);
}

int network_share_port(uint32_t address, int port) {
    int descriptor;
    if (open_socket(&descriptor, SOCK_DGRAM, address, port, true))
        return descriptor;
    int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = cause;
    return -1;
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
        int *descriptor, type, port;
    } sockets[] = {{&network->datagrams, SOCK_DGRAM, first},
                   {&network->frames, SOCK_STREAM, first},
                   {&network->http, SOCK_STREAM, first + 1},
                   {&network->https, SOCK_STREAM, first + 2}};
    for (int i = 0; i < COUNT_OF(sockets); i++) {
        // Reuse lets a restarted game listen at once. On UDP it would let two games share a port.
        if (!open_socket(sockets[i].descriptor, sockets[i].type, address, sockets[i].port,
                         sockets[i].type == SOCK_STREAM))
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

    int failed = config->hidden_port
                     ? open_ports(network, htonl(INADDR_LOOPBACK), config->hidden_port)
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
        if (*descriptors[i] >= 0)
            close(*descriptors[i]);
        *descriptors[i] = -1;
    }
}

static int afford(int wanted) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 ||
        files.rlim_cur >= (rlim_t)wanted * 2 + SPARED_DESCRIPTORS)
        return wanted;
    int half = ((int)files.rlim_cur - SPARED_DESCRIPTORS) / 2;
    return half > FEWEST_CONNECTIONS ? half : FEWEST_CONNECTIONS;
}

NetworkLimits network_afford_limits(bool for_crowd) {
    static const NetworkLimits USUAL = {192, 64, 400};
    static const NetworkLimits CROWD = {NETWORK_MOST_PEERS, NETWORK_MOST_STREAMS, NETWORK_MOST_WEB};
    const NetworkLimits wanted = for_crowd ? CROWD : USUAL;
    const rlim_t needed = (rlim_t)wanted.web * 2 + SPARED_DESCRIPTORS;
    struct rlimit files;
    if (for_crowd && getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < needed) {
        files.rlim_cur = needed < files.rlim_max ? needed : files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    return (NetworkLimits){wanted.peers, afford(wanted.streams), afford(wanted.web)};
}

int network_accept(int listener, uint32_t *peer_address, bool *starved) {
    struct sockaddr_in peer = {0};
    int connection = accept(listener, (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
    *starved = connection < 0 &&
               (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM);
    if (connection < 0)
        return -1;
    network_prepare(connection);
    setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    *peer_address = peer.sin_addr.s_addr;
    return connection;
}
