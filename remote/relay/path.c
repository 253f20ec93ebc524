#include "relay/path.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

static const struct {
    int queue_bytes;
    double tcp_share; // of the queue: real TCP backs off, and so leaves room for a datagram
    int udp_header_size, tcp_header_size;
    double retransmit_s; // Linux's shortest timeout, on top of the round trip
    int most_retransmits;
} TUNING = {.queue_bytes = 64000,
            .tcp_share = 0.9,
            .udp_header_size = 28,
            .tcp_header_size = 52,
            .retransmit_s = 0.2,
            .most_retransmits = 6};

Packet *packet_create(const uint8_t *bytes, int size, double due_s) {
    Packet *packet = memory_zeroed(1, sizeof *packet + (size_t)size);
    packet->due_s = due_s;
    packet->size = size;
    memcpy(packet->bytes, bytes, (size_t)size);
    return packet;
}

void packet_pop(Packet **list) {
    Packet *first = *list;
    *list = first->next;
    free(first);
}

static bool happens(NetworkPath *path, double chance) {
    return chance > 0 && random_between(&path->random, 0, 1) < chance;
}

static double full_queue_s(const NetworkPath *path) {
    int bytes = path->faults.queue_bytes ? path->faults.queue_bytes : TUNING.queue_bytes;
    return bytes * 8.0 / path->faults.bits_per_s;
}

// Returns when the last bit leaves.
static double pass_bottleneck(NetworkPath *path, PathDirection way, int size, double now_s) {
    if (path->faults.bits_per_s <= 0)
        return now_s;
    path->idle_at_s[way] = fmax(path->idle_at_s[way], now_s) + size * 8.0 / path->faults.bits_per_s;
    return path->idle_at_s[way];
}

static double flight_s(NetworkPath *path) {
    return path->faults.delay_s + path->faults.jitter_s * random_between(&path->random, 0, 1);
}

int path_send_datagram(NetworkPath *path, PathDirection way, int size, double now_s,
                       double due_s[2]) {
    const RelayFaults *faults = &path->faults;
    path->counts.datagrams++;
    bool overflows = faults->bits_per_s > 0 && path->idle_at_s[way] - now_s > full_queue_s(path);
    if (faults->udp_silent || overflows || happens(path, faults->loss)) {
        path->counts.datagrams_lost++;
        return 0;
    }
    double left_s = pass_bottleneck(path, way, size + TUNING.udp_header_size, now_s);
    int copies = happens(path, faults->doubling) ? 2 : 1;
    path->counts.datagrams_doubled += copies == 2;
    for (int i = 0; i < copies; i++)
        due_s[i] = left_s + flight_s(path) + faults->udp_delay_s;
    return copies;
}

double path_tcp_round_trip_s(const NetworkPath *path) {
    return 2 * (path->faults.delay_s + path->faults.tcp_delay_s);
}

double path_send_segment(NetworkPath *path, PathDirection way, int size, double now_s) {
    double due_s = pass_bottleneck(path, way, size + TUNING.tcp_header_size, now_s) +
                   flight_s(path) + path->faults.tcp_delay_s;
    // The segments behind show the first loss within a round trip. A second needs the timeout,
    // which doubles each time.
    double timeout_s = TUNING.retransmit_s + path_tcp_round_trip_s(path);
    bool is_followed = size == PATH_SEGMENT_SIZE;
    for (int i = 0; i < TUNING.most_retransmits && happens(path, path->faults.loss); i++) {
        path->counts.tcp_stalls++;
        if (i == 0 && is_followed) {
            due_s += path_tcp_round_trip_s(path);
        } else {
            due_s += timeout_s;
            timeout_s *= 2;
        }
    }
    return due_s;
}

double path_room_at(const NetworkPath *path, PathDirection way) {
    if (path->faults.bits_per_s <= 0)
        return 0;
    return path->idle_at_s[way] - full_queue_s(path) * TUNING.tcp_share;
}
