#include "relay/streams.h"

#include "platform/clock.h"
#include "platform/sockets.h"

enum {
    MAX_CONNECTIONS = 400,   // two sockets each, within the usual limit of 1024
    MAX_HELD_SIZE = 1 << 20, // stands for TCP's window
};

static void empty_pipes(RelayedConnection *connection) {
    for (int way = 0; way < WAY_COUNT; way++)
        while (connection->pipes[way].first)
            packet_pop(&connection->pipes[way].first);
}

static void reset_all(Streams *streams) {
    LIST_EACH (connection, streams->connections) {
        socket_reset(connection->client);
        socket_reset(connection->target);
        empty_pipes(connection);
    }
    streams->connections.count = 0;
}

static void accept_clients(Streams *streams, NetworkPath *path, Wait *wait) {
    for (int i = 0; i < streams->listener_count; i++) {
        int client;
        while ((client = socket_accept(streams->listeners[i], NULL)) >= 0) {
            if (streams->connections.count == MAX_CONNECTIONS) {
                socket_reset(client);
                continue;
            }
            path->counts.connections++;
            LIST_PUSH(streams->connections,
                      (RelayedConnection){.client = client,
                                          .target = -1,
                                          .target_port = streams->target_port + i,
                                          .open_s = clock_seconds() + path_tcp_round_trip_s(path)});
        }
        wait_for_socket(wait, streams->listeners[i], SOCKET_READABLE);
    }
}

// Reading only while the queue has room is what pushes back on the sender.
static void take_in(Pipe *pipe, int source, NetworkPath *path, PathDirection way, Wait *wait) {
    while (!pipe->source_ended && pipe->held_size < MAX_HELD_SIZE) {
        double now_s = clock_seconds();
        if (now_s < path_room_at(path, way)) {
            wait_at_most_until(wait, path_room_at(path, way));
            return;
        }
        uint8_t bytes[PATH_SEGMENT_SIZE];
        int size = socket_receive(source, bytes, sizeof bytes, NULL);
        if (size < 0 && socket_would_block()) {
            wait_for_socket(wait, source, SOCKET_READABLE);
            return;
        }
        pipe->source_ended = size <= 0;
        size = size < 0 ? 0 : size;
        Packet *packet = packet_create(bytes, size, path_send_segment(path, way, size, now_s));
        *(pipe->first ? &pipe->last->next : &pipe->first) = packet;
        pipe->last = packet;
        pipe->held_size += size;
    }
}

static bool is_cut_due(const Streams *streams, const NetworkPath *path) {
    return streams->will_cut && path->counts.tcp_bytes_down >= streams->cut_at_bytes_down;
}

static void deliver(const Streams *streams, RelayedConnection *connection, NetworkPath *path,
                    PathDirection way, Wait *wait) {
    Pipe *pipe = &connection->pipes[way];
    int sink = way == WAY_UP ? connection->target : connection->client;
    while (pipe->first && !is_cut_due(streams, path)) {
        Packet *packet = pipe->first;
        if (packet->due_s > clock_seconds()) {
            wait_at_most_until(wait, packet->due_s);
            return;
        }
        if (!packet->size) {
            socket_shut_down(sink, false);
            pipe->end_delivered = true;
            packet_pop(&pipe->first);
            return;
        }
        uint64_t size = (uint64_t)(packet->size - packet->delivered);
        uint64_t before_cut = streams->cut_at_bytes_down - path->counts.tcp_bytes_down;
        if (streams->will_cut && way == WAY_DOWN && before_cut < size)
            size = before_cut;
        int sent = socket_send(sink, packet->bytes + packet->delivered, size, NULL);
        if (sent < 0) {
            // What the lost end said last still goes the other way, and then its end does.
            if (socket_would_block())
                wait_for_socket(wait, sink, SOCKET_WRITABLE);
            else
                pipe->end_delivered = pipe->source_ended = true;
            return;
        }
        *(way == WAY_UP ? &path->counts.tcp_bytes_up : &path->counts.tcp_bytes_down) += sent;
        // A full pipe was not being watched.
        if (pipe->held_size >= MAX_HELD_SIZE)
            wait_at_most_until(wait, 0);
        pipe->held_size -= sent;
        packet->delivered += sent;
        if (packet->delivered == packet->size)
            packet_pop(&pipe->first);
    }
}

static void carry(const Streams *streams, RelayedConnection *connection, NetworkPath *path,
                  Wait *wait) {
    if (connection->frozen)
        return;
    if (connection->target < 0) {
        if (clock_seconds() < connection->open_s) {
            wait_at_most_until(wait, connection->open_s);
            return;
        }
        connection->target = sockets_connect_loopback(SOCKET_TCP, connection->target_port);
        connection->broken = connection->target < 0;
    }
    for (int way = 0; way < WAY_COUNT && !connection->broken; way++) {
        Pipe *pipe = &connection->pipes[way];
        if (pipe->end_delivered)
            continue;
        take_in(pipe, way == WAY_UP ? connection->client : connection->target, path, way, wait);
        deliver(streams, connection, path, way, wait);
    }
}

static void close_finished(Streams *streams, Wait *wait) {
    for (int i = streams->connections.count - 1; i >= 0; i--) {
        RelayedConnection *connection = &streams->connections.items[i];
        if (!connection->broken &&
            !(connection->pipes[WAY_UP].end_delivered && connection->pipes[WAY_DOWN].end_delivered))
            continue;
        socket_close(connection->client);
        socket_close(connection->target);
        empty_pipes(connection);
        *connection = streams->connections.items[--streams->connections.count];
        wait_at_most_until(wait, 0);
    }
}

static void cut_if_due(Streams *streams, NetworkPath *path) {
    if (!is_cut_due(streams, path))
        return;
    streams->will_cut = false;
    path->counts.connections_cut += (uint64_t)streams->connections.count;
    reset_all(streams);
}

void streams_turn(Streams *streams, NetworkPath *path, Wait *wait) {
    if (path->faults.tcp_silent)
        return;
    accept_clients(streams, path, wait);
    // Taking turns at being first shares a full queue fairly.
    unsigned count = (unsigned)streams->connections.count;
    streams->turns++;
    for (unsigned i = 0; i < count; i++)
        carry(streams, &streams->connections.items[(streams->turns + i) % count], path, wait);
    close_finished(streams, wait);
    cut_if_due(streams, path);
}

void streams_cut(Streams *streams, NetworkPath *path, uint64_t after_bytes) {
    streams->will_cut = true;
    streams->cut_at_bytes_down = path->counts.tcp_bytes_down + after_bytes;
    cut_if_due(streams, path);
}

void streams_freeze(Streams *streams, NetworkPath *path) {
    LIST_EACH (connection, streams->connections) {
        path->counts.connections_frozen += !connection->frozen;
        connection->frozen = true;
    }
}

void streams_destroy(Streams *streams) {
    reset_all(streams);
    LIST_FREE(streams->connections);
    for (int i = 0; i < streams->listener_count; i++)
        socket_close(streams->listeners[i]);
}
