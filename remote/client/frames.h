// Takes frames from one line's TCP bytes. A frame is due when its bytes and its notice are both
// here, or its notice is overdue.
#pragma once

#include "protocol/codec.h"

// Starts zeroed.
typedef struct {
    uint32_t newest_notice, newest_taken, newest_acknowledged;
    double due_s;     // for a whole frame whose notice has not come; zero with none
    size_t lent_size; // of the streamed bytes that the caller is still reading
} Frames;

// Returns false for a notice that tells nothing new.
bool frames_hear_notice(Frames *frames, uint32_t number);
// The frame borrows from `streamed` until frames_release.
bool frames_take(Frames *frames, WireBytes *streamed, double now_s, WireMessage *message);
void frames_release(Frames *frames, WireBytes *streamed);
