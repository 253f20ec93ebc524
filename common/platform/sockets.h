// IPv4 sockets that never block, and that no child inherits. A socket is -1 where there is none.
// After a failure, errno says why.
#pragma once

#include "platform/interfaces.h"

typedef enum { SOCKET_UDP, SOCKET_TCP } SocketType;

typedef struct {
    uint32_t address;
    int port;
} Endpoint;

// Zeros are the system's usual.
typedef struct {
    SocketType type;
    bool shares_port; // UDP only: other programs may listen there too
    bool broadcasts;
    int segment_size, receive_buffer_size, send_buffer_size;
} SocketConfig;

// Port 0 is any that is free. A TCP port can be listened on again as soon as it is closed.
int socket_listen(SocketConfig config, Endpoint local);
// Returns before a TCP connection is made.
int socket_connect(SocketConfig config, Endpoint peer);
// The connection has the listener's configuration. `peer` may be NULL.
int socket_accept(int listener, Endpoint *peer);
// Another handle to the same socket.
int socket_copy(int socket);

// Each returns the count of bytes, or -1. A stream's end is 0. The endpoint may be NULL.
int socket_receive(int socket, void *bytes, size_t most, Endpoint *from);
int socket_send(int socket, const void *bytes, size_t size, const Endpoint *to);
// After a failure: whether to try again later, and whether this process lacks handles or memory.
bool socket_would_block(void);
bool socket_is_starved(void);

Endpoint socket_local_end(int socket);
Endpoint socket_far_end(int socket);

// Ends what this side sends, and also what it receives where `both_ways`.
void socket_shut_down(int socket, bool both_ways);
// Accepts -1, and keeps errno.
void socket_close(int socket);
// Closes it so that the other end gets an error, and not an orderly end.
void socket_reset(int socket);

enum { SOCKET_READABLE = 1, SOCKET_WRITABLE = 4 };

typedef struct {
    int socket;
    short wanted, ready; // `ready` has other bits set after an error or a hang-up
} SocketWatch;

// A negative timeout is none. Returns whether any is ready.
bool sockets_wait(SocketWatch *watched, int count, int timeout_ms);

// Lets any thread end another's sockets_wait, which must watch `socket`. Starts zeroed.
typedef struct {
    int socket, far_end;
    bool is_open;
} Waker;

bool waker_open(Waker *waker);
void waker_wake(const Waker *waker);
// Call it after each wait.
void waker_clear(const Waker *waker);
void waker_close(Waker *waker);
