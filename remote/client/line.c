#include "client/line.h"

#include "platform/clock.h"

#include <math.h>

enum {
    READ_SIZE = 1 << 18,
    MAX_PACKET_SIZE = 1 << 16,
    MAX_PACKETS_A_TURN = 256,
    MAX_UNSENT_SIZE = 1 << 12, // far more than a game that still reads leaves waiting
};

// Outside Windows, select's sets are bitmaps that a high number would overrun.
static bool can_watch(ENetSocket socket) {
#ifdef _WIN32
    return socket != ENET_SOCKET_NULL;
#else
    return socket >= 0 && socket < FD_SETSIZE;
#endif
}

bool line_connect_socket(ENetSocket *stream, ENetAddress address) {
    *stream = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
#ifdef SO_NOSIGPIPE
    setsockopt(*stream, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    return can_watch(*stream) && enet_socket_set_option(*stream, ENET_SOCKOPT_NONBLOCK, 1) == 0 &&
           enet_socket_set_option(*stream, ENET_SOCKOPT_NODELAY, 1) == 0 &&
           enet_socket_connect(*stream, &address) == 0;
}

void line_open(ClientLink *line, ENetAddress address) {
    line_close(line);
    line->enet = enet_host_create(NULL, 1, WIRE_CHANNEL_COUNT, 0, 0);
    if (!line->enet || !can_watch(line->enet->socket)) {
        enet_host_destroy(line->enet);
        line->enet = NULL;
        line->peer_lost = true;
        return;
    }
    line->enet->maximumPacketSize = MAX_PACKET_SIZE;
    line->peer = enet_host_connect(line->enet, &address, WIRE_CHANNEL_COUNT, 0);
    line->peer_lost = !line->peer;
    enet_host_flush(line->enet);
    // Connecting both at once saves a round trip, and TCP tells at once of a port with no game.
    line->stream_lost = !line_connect_socket(&line->stream, address);
}

void line_close(ClientLink *line) {
    if (line->enet) {
        if (line->peer)
            enet_peer_disconnect_now(line->peer, 0);
        enet_host_destroy(line->enet);
        enet_socket_destroy(line->stream);
    }
    *line = (ClientLink){.packets = line->packets,
                         .streamed = line->streamed,
                         .unsent = line->unsent,
                         .outgoing = line->outgoing};
    line->packets.count = line->streamed.count = line->unsent.count = line->outgoing.count = 0;
}

void line_destroy(ClientLink *line) {
    line_close(line);
    LIST_FREE(line->packets);
    LIST_FREE(line->streamed);
    LIST_FREE(line->unsent);
    LIST_FREE(line->outgoing);
}

// Half a message at the end would swallow the start of the next packet.
static void keep_whole_messages(ClientLink *line, const ENetPacket *packet) {
    WireReader reader = {packet->data, packet->dataLength};
    WireMessage unused;
    while (wire_read(&reader, &unused))
        continue;
    wire_append(&line->packets, packet->data, packet->dataLength - reader.size);
}

static void receive_packets(ClientLink *line) {
    ENetEvent event;
    for (int i = 0; i < MAX_PACKETS_A_TURN && enet_host_service(line->enet, &event, 0) > 0; i++) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            peer_configure(event.peer);
            line->peer_connected = true;
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            line->peer_lost = true;
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            keep_whole_messages(line, event.packet);
            enet_packet_destroy(event.packet);
        }
    }
}

static void receive_stream(ClientLink *line) {
    WireBytes *streamed = &line->streamed;
    LIST_RESERVE(*streamed, streamed->count + READ_SIZE);
    ENetBuffer room = {.data = streamed->items + streamed->count, .dataLength = READ_SIZE};
    int size = enet_socket_receive(line->stream, NULL, &room, 1);
    // The socket was readable, so nothing to read means that it has ended.
    line->stream_lost = size <= 0 || streamed->count > WIRE_FRAME_WINDOW * WIRE_MAX_FRAME_SIZE;
    streamed->count += size > 0 ? size : 0;
    line->streamed_total += size > 0 ? (uint64_t)size : 0;
}

static void send_unsent(ClientLink *line) {
    if (!line->stream_connected || line->stream_lost || !line->unsent.count)
        return;
    ENetBuffer bytes = {.data = line->unsent.items, .dataLength = (size_t)line->unsent.count};
    int size = enet_socket_send(line->stream, NULL, &bytes, 1);
    wire_consume(&line->unsent, size > 0 ? (size_t)size : 0);
    line->stream_lost = size < 0;
}

typedef struct {
    ENetSocketSet readable, writable;
    ENetSocket last;
} Watch;

static void watch_line(Watch *watch, const ClientLink *line) {
    ENET_SOCKETSET_ADD(watch->readable, line->enet->socket);
    watch->last = line->enet->socket > watch->last ? line->enet->socket : watch->last;
    if (line->stream_lost)
        return;
    ENET_SOCKETSET_ADD(watch->readable, line->stream);
    if (!line->stream_connected || line->unsent.count)
        ENET_SOCKETSET_ADD(watch->writable, line->stream);
    watch->last = line->stream > watch->last ? line->stream : watch->last;
}

// A refused connection is writable too, but also readable, and so is lost first.
static void serve_stream(ClientLink *line, Watch *watch) {
    if (!line->stream_lost && ENET_SOCKETSET_CHECK(watch->readable, line->stream))
        receive_stream(line);
    if (!line->stream_lost && ENET_SOCKETSET_CHECK(watch->writable, line->stream)) {
        line->stream_connected = true;
        send_unsent(line);
    }
}

void line_wait_for_any(ClientLink *const *lines, int count, double wait_s) {
    Watch watch = {.last = 0};
    ENET_SOCKETSET_EMPTY(watch.readable);
    ENET_SOCKETSET_EMPTY(watch.writable);
    bool any_open = false;
    for (int i = 0; i < count; i++) {
        any_open |= lines[i]->enet != NULL;
        if (lines[i]->enet)
            watch_line(&watch, lines[i]);
    }
    if (!any_open) {
        clock_sleep(wait_s);
        return;
    }
    int ready = enet_socketset_select(watch.last, &watch.readable, &watch.writable,
                                      (enet_uint32)ceil(wait_s * 1000));
    for (int i = 0; i < count; i++) {
        if (!lines[i]->enet)
            continue;
        if (ready > 0)
            serve_stream(lines[i], &watch);
        receive_packets(lines[i]);
    }
}

void line_wait(ClientLink *line, double wait_s) {
    line_wait_for_any(&line, 1, wait_s);
}

void line_send(ClientLink *line, int channel, const WireMessage *message) {
    if (!line->peer_connected || line->peer_lost)
        return;
    wire_write(&line->outgoing, message);
    peer_send(line->peer, channel, &line->outgoing);
    enet_host_flush(line->enet);
}

void line_send_on_stream(ClientLink *line, const WireMessage *message) {
    if (!line->enet || line->stream_lost)
        return;
    wire_write(&line->unsent, message);
    send_unsent(line);
    line->stream_lost |= line->unsent.count > MAX_UNSENT_SIZE;
}
