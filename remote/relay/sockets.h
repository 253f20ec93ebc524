// The relay's sockets, and the wait for any of them.
#pragma once

#include "core/memory.h"
#include "platform/sockets.h"

// Each returns -1 on failure.
int sockets_listen(SocketType type, uint32_t address, int port);
int sockets_connect_loopback(SocketType type, int port);

typedef struct {
    LIST(SocketWatch) watched;
    double until_s;
} Wait;

void wait_for_socket(Wait *wait, int socket, short wanted);
void wait_at_most_until(Wait *wait, double time_s);
