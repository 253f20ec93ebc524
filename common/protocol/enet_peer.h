// How both ends use an ENet peer. Header only, so that wire itself links no ENet.
#pragma once

#include "protocol/codec.h"

#include <enet/enet.h>

static inline void peer_configure(ENetPeer *peer) {
    // By default ENet answers jitter by dropping unreliable packets, which here are the input.
    enet_peer_throttle_configure(peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    // ENet doubles its wait after each loss, so a shorter limit drops a peer that is only unlucky.
    // Neither end waits this long to notice a silence.
    enet_peer_timeout(peer, 0, 3000, 5000);
}

// Queues the messages as one packet, if there are any, and empties them.
static inline void peer_send(ENetPeer *peer, int channel, WireBytes *messages) {
    if (!messages->count)
        return;
    enet_uint32 flags = channel == WIRE_CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE
                                                         : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket *packet = enet_packet_create(messages->items, (size_t)messages->count, flags);
    if (packet && enet_peer_send(peer, (enet_uint8)channel, packet) < 0)
        enet_packet_destroy(packet);
    messages->count = 0;
}
