// Where the mock stands between the host and its transports, to say what the game never would.
// The host has no such hook, so the linker's --wrap makes one: see CMakeLists.txt.
#pragma once

#include "host/tap.h"
#include "wire/codec.h"

// Called from the link's threads, two at once. None may call the host.
typedef struct {
    // Returning true keeps the messages from the host, sends `answer` and ends the connection.
    bool (*intercept)(void *context, const Overheard *incoming, WireBytes *answer);
    // Returning true sends `replacement` in place of the messages.
    bool (*rewrite)(void *context, const Overheard *outgoing, WireBytes *replacement);
    // Both directions, as they really are on the wire.
    void (*hear)(void *context, const Overheard *overheard);
    void *context;
} Seam;

// Call it once, and give the result to the host.
Tap seam_open(Seam hooks);
