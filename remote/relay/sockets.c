#include "relay/sockets.h"

#include "relay/path.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

enum { RECEIVE_BUFFER_SIZE = 1 << 16 };

static void set_option(int socket, int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
}

static int prepare(int socket, int type) {
    if (socket < 0)
        return -1;
    fcntl(socket, F_SETFL, O_NONBLOCK);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    if (type == SOCK_STREAM) {
        set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
        set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
        // Loopback's huge segments and buffers would hide megabytes that no real link holds.
        set_option(socket, IPPROTO_TCP, TCP_MAXSEG, PATH_SEGMENT_SIZE);
        set_option(socket, SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER_SIZE);
    }
    return socket;
}

static int give_up(int socket) {
    int cause = errno;
    close(socket);
    errno = cause;
    return -1;
}

int sockets_listen(int type, struct in_addr address, int port) {
    int listener = prepare(socket(AF_INET, type, 0), type);
    if (listener < 0)
        return -1;
    struct sockaddr_in here = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = address};
    if (bind(listener, (struct sockaddr *)&here, sizeof here) < 0 ||
        (type == SOCK_STREAM && listen(listener, SOMAXCONN) < 0))
        return give_up(listener);
    return listener;
}

int sockets_connect_loopback(int type, int port) {
    int connection = prepare(socket(AF_INET, type, 0), type);
    if (connection < 0)
        return -1;
    struct sockaddr_in there = {.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (connect(connection, (struct sockaddr *)&there, sizeof there) < 0 && errno != EINPROGRESS)
        return give_up(connection);
    return connection;
}

int sockets_accept(int listener) {
    return prepare(accept(listener, NULL, NULL), SOCK_STREAM);
}

int sockets_port(int socket) {
    struct sockaddr_in here = {0};
    getsockname(socket, (struct sockaddr *)&here, &(socklen_t){sizeof here});
    return ntohs(here.sin_port);
}

void sockets_reset(int socket) {
    if (socket < 0)
        return;
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(socket);
}

bool sockets_would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

void wait_for_socket(Wait *wait, int socket, short events) {
    LIST_PUSH(wait->watched, (struct pollfd){.fd = socket, .events = events});
}

void wait_at_most_until(Wait *wait, double time_s) {
    wait->until_s = fmin(wait->until_s, time_s);
}
