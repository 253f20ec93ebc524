// The relay's sockets, none of which blocks, and the wait for any of them.
#pragma once

#include "core/memory.h"

#include <netinet/in.h>
#include <poll.h>
#include <stdbool.h>

// Each returns -1 on failure. `type` is SOCK_DGRAM or SOCK_STREAM.
int sockets_listen(int type, struct in_addr address, int port);
int sockets_connect_loopback(int type, int port);
int sockets_accept(int listener);

int sockets_port(int socket);
// Closes it so that the other end gets an error, and not an orderly end.
void sockets_reset(int socket);
// After a failed call: whether to try again later.
bool sockets_would_block(void);

typedef struct {
    LIST(struct pollfd) watched;
    double until_s;
} Wait;

void wait_for_socket(Wait *wait, int socket, short events);
void wait_at_most_until(Wait *wait, double time_s);
