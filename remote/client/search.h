// Finds the games on the local networks, by a broadcast on each. A game's answer holds no code.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char host[16]; // an IPv4 address
    int port;
    char name[48];   // its machine's, in printable ASCII; anyone on the network can claim any
    bool compatible; // it speaks this library's version of the protocol
} KorokoroGame;

// Blocks for `wait_s`; one second is enough. Returns how many of `games` it filled, in the order
// that they answered, or -1 where no socket could be opened.
int korokoro_search(KorokoroGame *games, int capacity, double wait_s);

#ifdef __cplusplus
}
#endif
