// Ways to overhear the link's messages as bytes, for logs, checks and the join screen, and to
// meddle with them, for the mock. All are called from the link's threads, two at once, and must not
// call the host.
#pragma once

#include "protocol/codec.h"

// Never reused, and kept by a phone that comes back with its token. Zero is no phone.
typedef uint32_t PhoneId;

// ENet's three come first, as their channels are numbered.
typedef enum {
    WAY_ENET_RELIABLE = WIRE_CHANNEL_RELIABLE,
    WAY_ENET_STATE = WIRE_CHANNEL_STATE,
    WAY_ENET_NOTICE = WIRE_CHANNEL_NOTICE,
    WAY_TCP,
    WAY_REQUEST,
    WAY_WEBSOCKET,
} Way;

typedef struct {
    PhoneId phone;    // zero for a caller with no seat
    uint32_t address; // the phone's, in network byte order
    Way way;
    bool from_phone;
    // Whole messages, valid or not. On any way but TCP, half a message may follow them.
    const uint8_t *bytes;
    size_t size;
} TappedBytes;

// Hears both directions, as they really are on the wire.
typedef struct {
    void (*hear)(void *context, const TappedBytes *overheard);
    void *context;
} Tap;

// Says what the game never would. Set both or neither.
typedef struct {
    // Returning true keeps the messages from the host, sends `answer` and ends the connection.
    bool (*intercept)(void *context, const TappedBytes *incoming, WireBytes *answer);
    // Returning true sends `replacement` in place of the messages.
    bool (*rewrite)(void *context, const TappedBytes *outgoing, WireBytes *replacement);
    void *context;
} FaultInjector;
