#include "relay/sockets.h"

#include "relay/path.h"

#include <errno.h>
#include <math.h>

enum { RECEIVE_BUFFER_SIZE = 1 << 16 };

// Loopback's huge segments and buffers would hide megabytes that no real link holds.
static SocketConfig config_of(SocketType type) {
    if (type == SOCKET_UDP)
        return (SocketConfig){.type = type};
    return (SocketConfig){type, .segment_size = PATH_SEGMENT_SIZE,
                          .receive_buffer_size = RECEIVE_BUFFER_SIZE};
}

int sockets_listen(SocketType type, uint32_t address, int port) {
    return socket_listen(config_of(type), (Endpoint){address, port});
}

int sockets_connect_loopback(SocketType type, int port) {
    return socket_connect(config_of(type), (Endpoint){IP_LOOPBACK, port});
}

void wait_for_socket(Wait *wait, int socket, short wanted) {
    LIST_PUSH(wait->watched, (SocketWatch){socket, .wanted = wanted});
}

void wait_at_most_until(Wait *wait, double time_s) {
    wait->until_s = fmin(wait->until_s, time_s);
}
