// The model of the link, with no socket in it: when what is sent now will arrive, if it does.
#pragma once

#include "core/random.h"
#include "relay/relay.h"

typedef enum { WAY_UP, WAY_DOWN, WAY_COUNT } PathDirection;

enum { PATH_SEGMENT_SIZE = 1448 };

typedef struct {
    RelayFaults faults;
    RelayCounts counts;
    Random random;
    double idle_at_s[WAY_COUNT]; // when the bottleneck will have sent all that it holds
} NetworkPath;

// Bytes on their way, in a list by arrival. An empty packet is a stream's end.
typedef struct Packet {
    struct Packet *next;
    double due_s;
    uint64_t number; // a datagram's place in the order of sending
    int size, delivered;
    uint8_t bytes[];
} Packet;

Packet *packet_create(const uint8_t *bytes, int size, double due_s);
// Frees the first of the list.
void packet_pop(Packet **list);

// Gives the arrival of each copy, and returns how many there are: 0, 1 or 2.
int path_send_datagram(NetworkPath *path, PathDirection way, int size, double now_s,
                       double due_s[2]);
double path_send_segment(NetworkPath *path, PathDirection way, int size, double now_s);
// From when the queue has room for a segment.
double path_room_at(const NetworkPath *path, PathDirection way);
double path_tcp_round_trip_s(const NetworkPath *path);
