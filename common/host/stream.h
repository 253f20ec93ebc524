// A native phone's TCP connection: frames go out, and its token, view and acknowledgements come in.
// Nothing here blocks.
#pragma once

#include "host/phones.h"

// Starts zeroed.
typedef struct {
    bool open;
    int socket;
    double opened_s;
    Caller caller;
    WireBytes received;
    WireBytes sending;
    int sent_size;
    uint32_t frame_number; // of the frame being sent
} Stream;

void stream_open(Stream *stream, int socket, uint32_t address, double now_s);
void stream_close(Stream *stream);

// Each returns false when the connection is over.
bool stream_receive(Stream *stream, Phones *phones);
// Sets `finished_frame` to the frame whose last byte it wrote, or to zero.
bool stream_send(Stream *stream, Phones *phones, uint32_t *finished_frame);

static inline bool stream_is_sending(const Stream *stream) {
    return stream->sent_size < stream->sending.count;
}
