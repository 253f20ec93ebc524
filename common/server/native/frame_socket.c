#include "server/native/frame_socket.h"

#include "platform/sockets.h"

#include <errno.h>

void stream_open(FrameSocket *stream, int socket, uint32_t address, double now_s) {
    stream->open = true;
    stream->socket = socket;
    stream->opened_s = now_s;
    stream->caller = (Caller){.way = WAY_TCP, .address = address};
}

void stream_close(FrameSocket *stream) {
    if (stream->open)
        socket_close(stream->socket);
    LIST_FREE(stream->received);
    LIST_FREE(stream->sending);
    *stream = (FrameSocket){0};
}

bool stream_receive(FrameSocket *stream, Phones *phones) {
    WireBytes *received = &stream->received;
    LIST_RESERVE(*received, WIRE_MAX_REQUEST_SIZE);
    int size = socket_receive(stream->socket, received->items + received->count,
                              (size_t)(WIRE_MAX_REQUEST_SIZE - received->count), NULL);
    if (size <= 0)
        return size < 0 && socket_would_block();
    received->count += size;

    WireReader reader = {received->items, (size_t)received->count};
    bool stays = phones_receive(phones, &stream->caller, &reader, &stream->sending);
    wire_consume(received, (size_t)received->count - reader.size);
    if (!stays) {
        uint32_t unused;
        stream_send(stream, phones, &unused); // the reason, if the socket will take it
    }
    return stays && received->count < WIRE_MAX_REQUEST_SIZE;
}

bool stream_send(FrameSocket *stream, Phones *phones, uint32_t *finished_frame) {
    *finished_frame = 0;
    if (!stream_is_sending(stream)) {
        stream->sending.count = stream->sent_size = 0;
        stream->frame_number =
            phones_take_mail(phones, &stream->caller, MAIL_FRAME, &stream->sending);
        if (!stream->frame_number)
            return true;
    }
    int size = socket_send(stream->socket, stream->sending.items + stream->sent_size,
                           (size_t)(stream->sending.count - stream->sent_size), NULL);
    if (size < 0)
        return socket_would_block();
    stream->sent_size += size;
    if (!stream_is_sending(stream)) {
        *finished_frame = stream->frame_number;
        stream->frame_number = 0;
    }
    return true;
}
