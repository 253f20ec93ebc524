// Plays as a phone does, through the client library, and times the pictures that come back.
#pragma once

#include "core/error.h"
#include "core/histogram.h"
#include "protocol/codec.h"

#define VISIT_COUNTDOWN_S 3.5

typedef LIST(WireBytes) Pngs;

// Set the first group and zero the rest.
typedef struct {
    int port;
    double seconds;  // after the countdown, which is not timed
    bool until_won;  // or sooner, when the round is over
    double uplink_s; // that an input takes to reach the game
    Pngs *kept;      // if set, gets a few frames each second

    Histogram input_to_frame_ms;
    Histogram age_ms; // of the picture on the screen, at each millisecond
    int frames, least_width;
    double png_bytes;
    double first_picture_s; // by clock_seconds
} BenchVisit;

bool visit_play(BenchVisit *visit, Error *error);

// Counts a picture that has just been replaced.
void visit_add_picture(BenchVisit *visit, int width, double taken_s, double shown_s,
                       double replaced_s);
