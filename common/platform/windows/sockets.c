#include "platform/sockets.h"

#include "platform/socket_system.h"
#include "platform/windows/win32.h"

#include <mswsock.h>

int system_checked(int result) {
    if (result < 0)
        win32_failed();
    return result < 0 ? -1 : result;
}

int system_prepare_socket(int socket) {
    if (system_checked(socket) < 0)
        return -1;
    ioctlsocket((SOCKET)socket, FIONBIO, &(u_long){1});
    SetHandleInformation((HANDLE)(intptr_t)socket, HANDLE_FLAG_INHERIT, 0); // NOLINT
    // Otherwise a datagram to a phone that has gone would fail the next read, for every phone.
    WSAIoctl((SOCKET)socket, SIO_UDP_CONNRESET, &(BOOL){FALSE}, sizeof(BOOL), NULL, 0, &(DWORD){0},
             NULL, NULL);
    return socket;
}

int socket_copy(int socket) {
    WSAPROTOCOL_INFOW description;
    if (system_checked(WSADuplicateSocketW((SOCKET)socket, GetCurrentProcessId(), &description)) <
        0)
        return -1;
    return system_prepare_socket((int)WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO,
                                                 FROM_PROTOCOL_INFO, &description, 0,
                                                 WSA_FLAG_OVERLAPPED));
}

// WSAPoll fails where it has no socket to watch.
bool sockets_wait(SocketWatch *watched, int count, int timeout_ms) {
    enum { OTHER_EVENT = 8 };
    WSAPOLLFD *polled = calloc((size_t)count + 1, sizeof *polled);
    int polled_count = 0;
    for (int i = 0; i < count && polled; i++) {
        if (watched[i].socket >= 0)
            polled[polled_count++] = (WSAPOLLFD){
                .fd = (SOCKET)watched[i].socket,
                .events = (SHORT)((watched[i].wanted & SOCKET_READABLE ? POLLRDNORM : 0) |
                                  (watched[i].wanted & SOCKET_WRITABLE ? POLLWRNORM : 0))};
    }
    bool any = polled_count > 0 && WSAPoll(polled, (ULONG)polled_count, timeout_ms) > 0;
    if (polled_count == 0)
        Sleep((DWORD)timeout_ms);
    for (int i = 0, next = 0; i < count; i++) {
        int events = any && watched[i].socket >= 0 ? polled[next++].revents : 0;
        // A stream's end is readable too, as it is to poll.
        watched[i].ready =
            (short)((events & (POLLRDNORM | POLLHUP) ? watched[i].wanted & SOCKET_READABLE : 0) |
                    (events & POLLWRNORM ? SOCKET_WRITABLE : 0) |
                    (events & (POLLERR | POLLHUP | POLLNVAL) ? OTHER_EVENT : 0));
    }
    free(polled);
    return any;
}
