// Fits a phone's pictures to its link, by how soon each is acknowledged. A slow link gets a
// smaller size and fewer colours, and frames spaced so that none waits behind another. Distance
// alone costs no quality: only the time beyond a bare round trip counts. The time is passed in.
#pragma once

#include "protocol/messages.h"

enum { THROTTLE_SAMPLES = 7 };

typedef struct {
    float scale; // of the size that the phone would otherwise get
    int colors;
    bool is_sharp; // otherwise a large picture is first scaled by throttle_usual_scale
} Quality;

typedef struct {
    uint32_t number; // zero once it is acknowledged
    int size;
    int rung; // that it was made on
    double sent_s;
    float usual_scale; // of its picture; 0 counts as 1
} SentFrame;

// From sending a frame to its acknowledgement.
typedef struct {
    double size, delay_s;
} Trip;

// Starts zeroed, at the best quality.
typedef struct {
    int rung;
    bool has_room;       // for twice the usual rate, with half of the link to spare
    double round_trip_s; // of a message with no size; zero until one is known
    double least_round_trip_s;
    Trip before_descent, after_descent;
    int trips_to_watch; // for the quickest after it
    SentFrame sent[WIRE_FRAME_WINDOW];
    double acknowledged_s;
    double s_per_byte[THROTTLE_SAMPLES]; // newest first
    int sample_count;
    double
        usual_size;   // what the newest frame would have been at the best quality that is not sharp
    double sharpness; // how many times as large a sharp one is
    double steady_since_s, climbed_s;
    int failed_climbs;
} Throttle;

void throttle_note_round_trip(Throttle *throttle, double round_trip_s);
void throttle_note_sent(Throttle *throttle, SentFrame frame);
void throttle_note_acknowledged(Throttle *throttle, uint32_t frame_number, double now_s);

Quality throttle_quality(int rung);
// Takes a picture toward 640x360, which is enough to play by.
float throttle_usual_scale(int width, int height);
// The least time from one frame to the next.
double throttle_gap_s(const Throttle *throttle);
