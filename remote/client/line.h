// One attempt's connections to a game: ENet, and TCP for frames. Only ENet's portable socket calls
// are used, and only the waits block.
#pragma once

#include "protocol/enet_peer.h"

// Starts zeroed, and keeps its buffers from one attempt to the next.
typedef struct {
    ENetHost *enet; // NULL while closed
    ENetPeer *peer;
    ENetSocket stream;
    bool peer_connected, stream_connected;
    bool peer_lost, stream_lost;
    WireBytes packets;  // whole messages, from ENet
    WireBytes streamed; // from TCP; the last message may be incomplete
    WireBytes unsent;   // for TCP, until it has connected and has room
    WireBytes outgoing;
    uint64_t streamed_total;
} ClientLink;

// Starts a TCP connection that never blocks. Destroy the socket even where this fails.
bool line_connect_socket(ENetSocket *stream, ENetAddress address);

// A failure shows as a lost peer.
void line_open(ClientLink *line, ENetAddress address);
void line_close(ClientLink *line);
void line_destroy(ClientLink *line);

// Waits until something arrives or the time has passed, and appends what came to the buffers.
void line_wait(ClientLink *line, double wait_s);
// The same for several lines, of which any may be closed.
void line_wait_for_any(ClientLink *const *lines, int count, double wait_s);

void line_send(ClientLink *line, int channel, const WireMessage *message);
void line_send_on_stream(ClientLink *line, const WireMessage *message);
