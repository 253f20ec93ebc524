// A native phone's TCP connection: frames go out, and its token, view and acknowledgements come in.
// Nothing here blocks.
#pragma once

#include "server/phones.h"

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
} FrameSocket;

void stream_open(FrameSocket *stream, int socket, uint32_t address, double now_s);
void stream_close(FrameSocket *stream);

// Each returns false when the connection is over.
bool stream_receive(FrameSocket *stream, Phones *phones);
// Sets `finished_frame` to the frame whose last byte it wrote, or to zero.
bool stream_send(FrameSocket *stream, Phones *phones, uint32_t *finished_frame);

static inline bool stream_is_sending(const FrameSocket *stream) {
    return stream->sent_size < stream->sending.count;
}
