// Messages to bytes and back. Each is a type, a length and fields, so that any number of them can
// share a packet or a stream, and a reader can skip the types and trailing fields of a later
// version. Every number that comes out of wire_read is finite and in its range.
#pragma once

#include "core/memory.h"
#include "protocol/messages.h"

enum { WIRE_HEADER_SIZE = 5 };

// Keeps its memory when emptied, so a buffer that is used again stops allocating.
typedef LIST(uint8_t) WireBytes;

// Start one as `WireReader reader = {bytes, size};`. What remains is what was not read.
typedef struct {
    const uint8_t *bytes;
    size_t size;
} WireReader;

void wire_append(WireBytes *bytes, const void *more, size_t size);

// Removes the first `size` bytes.
void wire_consume(WireBytes *bytes, size_t size);

// Appends the message.
void wire_write(WireBytes *bytes, const WireMessage *message);

// Reads the next message, passing over unknown types and messages that lack a field. Returns false
// when no whole message remains.
bool wire_read(WireReader *reader, WireMessage *message);
