// The native transport and its thread: ENet for the handshake, input, status and events, and a TCP
// stream for frames, each followed by its notice over ENet.
#pragma once

#include "server/network.h"
#include "server/phones.h"

typedef struct Native Native;

// Borrows the network's sockets.
Native *native_create(Phones *phones, const Network *network, Error *error);
bool native_start(Native *native, Error *error);
// Sends the farewells of phones_close and joins the thread first. Accepts NULL.
void native_destroy(Native *native);
