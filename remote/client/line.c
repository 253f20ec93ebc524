#include "client/line.h"

#include <math.h>

enum { READ_SIZE = 1 << 18 };

void line_open(Line *line, ENetAddress address) {
    line_close(line);
    line->enet = enet_host_create(NULL, 1, WIRE_CHANNEL_COUNT, 0, 0);
    if (!line->enet) {
        line->peer_lost = true;
        return;
    }
    line->peer = enet_host_connect(line->enet, &address, WIRE_CHANNEL_COUNT, 0);
    line->peer_lost = !line->peer;
    enet_host_flush(line->enet);
    // Connecting both at once saves a round trip, and TCP tells at once of a port with no game.
    line->stream = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
    line->stream_lost = line->stream == ENET_SOCKET_NULL ||
                        enet_socket_set_option(line->stream, ENET_SOCKOPT_NONBLOCK, 1) < 0 ||
                        enet_socket_set_option(line->stream, ENET_SOCKOPT_NODELAY, 1) < 0 ||
                        enet_socket_connect(line->stream, &address) < 0;
}

void line_close(Line *line) {
    if (line->enet) {
        if (line->peer)
            enet_peer_disconnect_now(line->peer, 0);
        enet_host_destroy(line->enet);
        enet_socket_destroy(line->stream);
    }
    *line =
        (Line){.packets = line->packets, .streamed = line->streamed, .outgoing = line->outgoing};
    line->packets.count = line->streamed.count = line->outgoing.count = 0;
}

void line_destroy(Line *line) {
    line_close(line);
    LIST_FREE(line->packets);
    LIST_FREE(line->streamed);
    LIST_FREE(line->outgoing);
}

// Half a message at the end would swallow the start of the next packet.
static void keep_whole_messages(Line *line, const ENetPacket *packet) {
    WireReader reader = {packet->data, packet->dataLength};
    WireMessage unused;
    while (wire_read(&reader, &unused))
        continue;
    wire_append(&line->packets, packet->data, packet->dataLength - reader.size);
}

static void receive_packets(Line *line) {
    ENetEvent event;
    while (enet_host_service(line->enet, &event, 0) > 0) {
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

static void receive_stream(Line *line) {
    WireBytes *streamed = &line->streamed;
    LIST_RESERVE(*streamed, streamed->count + READ_SIZE);
    ENetBuffer room = {.data = streamed->items + streamed->count, .dataLength = READ_SIZE};
    int size = enet_socket_receive(line->stream, NULL, &room, 1);
    // The socket was readable, so nothing to read means that it has ended.
    line->stream_lost = size <= 0 || streamed->count > WIRE_FRAME_WINDOW * WIRE_MAX_FRAME_SIZE;
    streamed->count += size > 0 ? size : 0;
}

void line_wait(Line *line, double wait_s) {
    if (!line->enet)
        return;
    ENetSocketSet readable;
    ENET_SOCKETSET_EMPTY(readable);
    ENetSocket last = line->enet->socket;
    ENET_SOCKETSET_ADD(readable, last);
    if (!line->stream_lost) {
        ENET_SOCKETSET_ADD(readable, line->stream);
        last = line->stream > last ? line->stream : last;
    }
    int ready = enet_socketset_select(last, &readable, NULL, (enet_uint32)ceil(wait_s * 1000));
    if (ready > 0 && !line->stream_lost && ENET_SOCKETSET_CHECK(readable, line->stream))
        receive_stream(line);
    receive_packets(line);
}

void line_send(Line *line, int channel, const WireMessage *message) {
    if (!line->peer_connected)
        return;
    wire_write(&line->outgoing, message);
    peer_send(line->peer, channel, &line->outgoing);
    enet_host_flush(line->enet);
}

// These few bytes always fit, unless the game has long stopped reading.
void line_send_on_stream(Line *line, const WireMessage *message) {
    if (!line->enet || line->stream_lost)
        return;
    wire_write(&line->outgoing, message);
    ENetBuffer bytes = {.data = line->outgoing.items, .dataLength = (size_t)line->outgoing.count};
    line->stream_lost = enet_socket_send(line->stream, NULL, &bytes, 1) != line->outgoing.count;
    line->outgoing.count = 0;
}
