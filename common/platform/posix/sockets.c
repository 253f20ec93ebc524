#include "platform/sockets.h"

#include "platform/socket_system.h"

#include <fcntl.h>
#include <poll.h>

_Static_assert(sizeof(SocketWatch) == sizeof(struct pollfd) && SOCKET_READABLE == POLLIN &&
                   SOCKET_WRITABLE == POLLOUT,
               "a SocketWatch is handed to poll as it is");

int system_checked(int result) {
    return result;
}

int system_prepare_socket(int socket) {
    if (socket >= 0) {
        fcntl(socket, F_SETFL, O_NONBLOCK);
        fcntl(socket, F_SETFD, FD_CLOEXEC);
    }
    return socket;
}

int socket_copy(int socket) {
    return system_prepare_socket(dup(socket));
}

bool sockets_wait(SocketWatch *watched, int count, int timeout_ms) {
    return poll((struct pollfd *)watched, (nfds_t)count, timeout_ms) > 0;
}
