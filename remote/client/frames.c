#include "client/frames.h"

static const double NOTICE_WAIT_S = 0.004;

bool frames_hear_notice(Frames *frames, uint32_t number) {
    if (number <= frames->newest_notice)
        return false;
    frames->newest_notice = number;
    return true;
}

bool frames_take(Frames *frames, WireBytes *streamed, double now_s, WireMessage *message) {
    WireReader reader = {streamed->items, (size_t)streamed->count};
    bool found = false;
    while (!found && wire_read(&reader, message))
        found = message->type == WIRE_FRAME;
    size_t read_size = (size_t)streamed->count - reader.size;
    if (!found) {
        wire_consume(streamed, read_size);
        return false;
    }
    if (!frames->due_s)
        frames->due_s = now_s + NOTICE_WAIT_S;
    if (frames->newest_notice < message->frame.number && now_s < frames->due_s)
        return false;
    frames->due_s = 0;
    frames->lent_size = read_size;
    frames->newest_taken = message->frame.number;
    return true;
}

void frames_release(Frames *frames, WireBytes *streamed) {
    wire_consume(streamed, frames->lent_size);
    frames->lent_size = 0;
}
