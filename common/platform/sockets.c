// Plain sockets, since ENet and libwebsockets each want to own theirs, and not share libuv's loop.
#include "platform/sockets.h"

#include "platform/socket_system.h"

#include <errno.h>
#include <uv.h>

enum { BACKLOG = 1024 };

static struct sockaddr_in to_system(Endpoint endpoint) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)endpoint.port),
                                .sin_addr.s_addr = endpoint.address};
}

static Endpoint from_system(struct sockaddr_in address) {
    return (Endpoint){address.sin_addr.s_addr, ntohs(address.sin_port)};
}

static void set_unless_zero(int socket, int level, int name, int value) {
    if (value)
        setsockopt(socket, level, name, (const char *)&value, sizeof value);
}

static int open_socket(SocketConfig config) {
    bool is_tcp = config.type == SOCKET_TCP;
    int opened = system_prepare_socket((int)socket(AF_INET, is_tcp ? SOCK_STREAM : SOCK_DGRAM, 0));
    if (opened < 0)
        return -1;
    set_unless_zero(opened, SOL_SOCKET, SO_REUSEADDR,
                    is_tcp ? SYSTEM_REUSES_TCP : config.shares_port);
#ifdef __APPLE__
    // There, SO_REUSEADDR lets two sockets share a port only at a multicast address.
    set_unless_zero(opened, SOL_SOCKET, SO_REUSEPORT, config.shares_port);
#endif
    set_unless_zero(opened, SOL_SOCKET, SO_BROADCAST, config.broadcasts);
    set_unless_zero(opened, SOL_SOCKET, SO_RCVBUF, config.receive_buffer_size);
    set_unless_zero(opened, SOL_SOCKET, SO_SNDBUF, config.send_buffer_size);
    set_unless_zero(opened, IPPROTO_TCP, TCP_NODELAY, is_tcp);
    set_unless_zero(opened, IPPROTO_TCP, TCP_MAXSEG, config.segment_size);
    return opened;
}

int socket_listen(SocketConfig config, Endpoint local) {
    int listener = open_socket(config);
    struct sockaddr_in address = to_system(local);
    if (listener >= 0 &&
        system_checked(bind(listener, (struct sockaddr *)&address, sizeof address)) == 0 &&
        (config.type == SOCKET_UDP || system_checked(listen(listener, BACKLOG)) == 0))
        return listener;
    socket_close(listener);
    return -1;
}

int socket_connect(SocketConfig config, Endpoint peer) {
    int connection = open_socket(config);
    struct sockaddr_in address = to_system(peer);
    if (connection >= 0 &&
        (system_checked(connect(connection, (struct sockaddr *)&address, sizeof address)) == 0 ||
         errno == SYSTEM_CONNECTING))
        return connection;
    socket_close(connection);
    return -1;
}

int socket_accept(int listener, Endpoint *peer) {
    struct sockaddr_in address = {0};
    int connection = system_prepare_socket(
        (int)accept(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}));
    set_unless_zero(connection, IPPROTO_TCP, TCP_NODELAY, connection >= 0);
    if (peer)
        *peer = from_system(address);
    return connection;
}

int socket_receive(int socket, void *bytes, size_t most, Endpoint *from) {
    struct sockaddr_in address = {0};
    int size = system_checked((int)recvfrom(
        socket, bytes, (int)most, 0, (struct sockaddr *)&address, &(socklen_t){sizeof address}));
    if (from)
        *from = from_system(address);
    return size;
}

int socket_send(int socket, const void *bytes, size_t size, const Endpoint *to) {
    if (!to)
        return system_checked((int)send(socket, bytes, (int)size, MSG_NOSIGNAL));
    struct sockaddr_in address = to_system(*to);
    return system_checked(
        (int)sendto(socket, bytes, (int)size, 0, (struct sockaddr *)&address, sizeof address));
}

bool socket_would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

bool socket_is_starved(void) {
    return errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM;
}

Endpoint socket_local_end(int socket) {
    struct sockaddr_in address = {0};
    getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return from_system(address);
}

Endpoint socket_far_end(int socket) {
    struct sockaddr_in address = {0};
    getpeername(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return from_system(address);
}

void socket_shut_down(int socket, bool both_ways) {
    shutdown(socket, both_ways ? SHUT_RDWR : SHUT_WR);
}

void socket_close(int socket) {
    int cause = errno;
    if (socket >= 0)
        closesocket(socket);
    errno = cause;
}

void socket_reset(int socket) {
    if (socket >= 0)
        setsockopt(socket, SOL_SOCKET, SO_LINGER, (const char *)&(struct linger){1, 0},
                   sizeof(struct linger));
    socket_close(socket);
}

bool waker_open(Waker *waker) {
    uv_os_sock_t ends[2] = {(uv_os_sock_t)-1, (uv_os_sock_t)-1};
    bool opened = uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, UV_NONBLOCK_PIPE) == 0;
    *waker = (Waker){(int)ends[0], (int)ends[1], opened};
    return opened;
}

void waker_wake(const Waker *waker) {
    if (waker->is_open)
        socket_send(waker->far_end, "", 1, NULL); // where that is full, a wake-up waits already
}

void waker_clear(const Waker *waker) {
    char bytes[64];
    while (socket_receive(waker->socket, bytes, sizeof bytes, NULL) == sizeof bytes)
        continue;
}

void waker_close(Waker *waker) {
    if (waker->is_open) {
        socket_close(waker->socket);
        socket_close(waker->far_end);
    }
    waker->is_open = false;
}
