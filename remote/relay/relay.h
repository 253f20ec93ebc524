// A bad network between real sockets. It listens where a game would (UDP on N, TCP on N to N+2),
// forwards to the same ports from `target_port` on 127.0.0.1, and does what its faults say on the
// way. It has its own thread; every function may be called from any other.
#pragma once

#include "core/error.h"

#include <stdint.h>

typedef struct Relay Relay;

// All zeros is a perfect link. Each applies to both ways, and to what is sent from then on.
typedef struct {
    double delay_s;     // kept to within about a millisecond
    double jitter_s;    // up to this much more, at random: datagrams then overtake each other
    double udp_delay_s; // more, for one kind alone
    double tcp_delay_s;
    double loss;       // 0..1. A lost TCP segment stalls its stream until it is sent again
    double doubling;   // 0..1, of datagrams
    double bits_per_s; // shared by all connections, headers included; zero is no cap
    int queue_bytes;   // before the cap; zero is 64 kB. Beyond it TCP waits and datagrams are lost
    bool udp_silent;   // datagrams vanish
    bool tcp_silent;   // streams stand still, and go on afterwards. Set both for no signal at all
} RelayFaults;

typedef struct {
    const char *address; // IPv4, to listen on; NULL is 127.0.0.1
    int port;            // zero picks a free one: see relay_port
    int target_port;
    bool tcp_only; // one TCP port, and no UDP
    uint64_t seed;
    RelayFaults faults;
} RelayConfig;

// What really happened, since the start.
typedef struct {
    uint64_t datagrams; // that came in, whatever became of them
    uint64_t datagrams_lost, datagrams_doubled, datagrams_reordered;
    uint64_t connections, connections_cut, connections_frozen, tcp_stalls;
    uint64_t tcp_bytes_up, tcp_bytes_down; // delivered; up is toward the target
} RelayCounts;

// Returns NULL where it cannot listen.
Relay *relay_start(const RelayConfig *config, Error *error);
// Closes every connection and frees the relay. Accepts NULL.
void relay_stop(Relay *relay);

int relay_port(const Relay *relay);
RelayCounts relay_counts(Relay *relay);
void relay_set_faults(Relay *relay, RelayFaults faults);

// Resets every TCP connection, once: now, or when `after_bytes` more have gone down to clients.
void relay_cut_tcp(Relay *relay, uint64_t after_bytes);
// Makes today's TCP connections silent for ever, with neither end told. New ones work.
void relay_freeze_tcp(Relay *relay);
