#include "raw.h"

static const char *const TYPE_NAMES[] = {
    [WIRE_HELLO] = "HELLO",   [WIRE_WELCOME] = "WELCOME", [WIRE_REFUSAL] = "REFUSAL",
    [WIRE_ATTACH] = "ATTACH", [WIRE_GOODBYE] = "GOODBYE", [WIRE_INPUT] = "INPUT",
    [WIRE_VIEW] = "VIEW",     [WIRE_FRAME] = "FRAME",     [WIRE_NOTICE] = "NOTICE",
    [WIRE_ACK] = "ACK",       [WIRE_STATUS] = "STATUS",   [WIRE_EVENT] = "EVENT",
    [WIRE_ALIVE] = "ALIVE",   [WIRE_TICKET] = "TICKET",   [WIRE_WISH] = "WISH",
};

const char *raw_type_name(int type) {
    return type < COUNT_OF(TYPE_NAMES) ? TYPE_NAMES[type] : NULL;
}

uint32_t raw_u32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

bool raw_next(WireReader *reader, RawMessage *raw) {
    if (reader->size < WIRE_HEADER_SIZE)
        return false;
    *raw = (RawMessage){reader->bytes[0], reader->bytes + WIRE_HEADER_SIZE,
                        raw_u32(reader->bytes + 1)};
    size_t left = reader->size - WIRE_HEADER_SIZE;
    if (raw->size > left)
        return false;
    *reader = (WireReader){raw->fields + raw->size, left - raw->size};
    return true;
}

bool raw_decode(RawMessage raw, WireMessage *message) {
    return wire_read(&(WireReader){raw.fields - WIRE_HEADER_SIZE, raw.size + WIRE_HEADER_SIZE},
                     message);
}

void raw_write(WireBytes *bytes, RawMessage raw) {
    const uint8_t header[] = {raw.type, raw.size >> 24, raw.size >> 16, raw.size >> 8, raw.size};
    wire_append(bytes, header, sizeof header);
    wire_append(bytes, raw.fields, raw.size);
}
