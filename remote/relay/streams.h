// The relay's TCP half: each connection is carried, in segments, to one of its own to the target.
#pragma once

#include "relay/path.h"
#include "relay/sockets.h"

enum { STREAMS_MAX_PORTS = 3 };

// One way of one connection.
typedef struct {
    Packet *first, *last;
    int held_size;
    bool source_ended, end_delivered;
} Pipe;

typedef struct {
    int client, target; // sockets; the target's is -1 until the handshake would have reached it
    int target_port;
    double open_s; // when the handshake would be over
    bool frozen, broken;
    Pipe pipes[WAY_COUNT];
} RelayedConnection;

typedef struct {
    int listeners[STREAMS_MAX_PORTS];
    int listener_count;
    int target_port;
    LIST(RelayedConnection) connections;
    unsigned turns;
    bool will_cut;
    uint64_t cut_at_bytes_down;
} Streams;

// Takes in what has come, delivers what is due, and says what to wait for next.
void streams_turn(Streams *streams, NetworkPath *path, Wait *wait);
void streams_cut(Streams *streams, NetworkPath *path, uint64_t after_bytes);
void streams_freeze(Streams *streams, NetworkPath *path);
void streams_destroy(Streams *streams);
