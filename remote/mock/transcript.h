// The link's messages in words, on standard error. Never their bytes, which may hold a token.
#pragma once

#include "server/server.h"

typedef enum { TRANSCRIPT_OFF, TRANSCRIPT_BRIEF, TRANSCRIPT_ALL } TranscriptDetail;

// One phone's run of messages of one type.
typedef struct {
    PhoneId phone;
    uint64_t gist; // a change in it is always shown
    double shown_s;
    int hidden;
} TranscriptRun;

// Starts zeroed, but for the first two.
typedef struct {
    TranscriptDetail detail;
    double start_s;
    TranscriptRun runs[SERVER_MAX_PHONES][WIRE_WISH + 1][2]; // the last is by direction
} Transcript;

void transcript_hear(Transcript *transcript, const TappedBytes *overheard, double now_s);

// "ENet 0", "TCP", ...
const char *transcript_way_name(Way way);
