// Messages as they are on the wire. wire_read hides what is unknown or wrong, which is just what a
// log and a check must see.
#pragma once

#include "protocol/codec.h"

typedef struct {
    int type;
    const uint8_t *fields;
    size_t size; // of the fields
} RawMessage;

// False when no whole message remains.
bool raw_next(WireReader *reader, RawMessage *raw);
// False for an unknown type, or a missing field.
bool raw_decode(RawMessage raw, WireMessage *message);
void raw_write(WireBytes *bytes, RawMessage raw);

// "HELLO", or NULL for an unknown type.
const char *raw_type_name(int type);
uint32_t raw_u32(const uint8_t *bytes);
