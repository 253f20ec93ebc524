// The clock of --frames for a replay or the bot. Time moves in equal steps, a whole number of them
// to a frame, and waits for each frame to be saved. So frame N is at N intervals exactly, and is
// the same however fast the machine is.
#pragma once

#include "play/seats.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double step_s; // a tick at most
    int64_t steps_a_frame, steps, frames;
    double owed_s; // to the wall clock
} Film;

// Reads "0.5" or "1/30". Returns 0 for anything else, or for a time outside 0.001 to 1e9 seconds.
double film_parse_interval(const char *text);

Film film_begin(double interval_s);

// After a long stall the film just runs late.
void film_owe(Film *film, double elapsed_s);

// Takes a step, unless none is owed or a frame is due first.
bool film_step(Film *film);

// Count it in `frames` once it is saved.
bool film_frame_is_due(const Film *film);

double film_seconds(const Film *film);

// Keeps frames on time: says how long to wait for the next, and gives up detail while they are
// late.

// Starts zeroed.
typedef struct {
    double due_s, ended_s;
    float coarseness; // 0..1
} Pace;

// Returns how long to wait. Detail is given up only to reach 60 frames a second, never for more.
double pace_end_frame(Pace *pace, double now_s, int frames_per_s);

// For scene_set_detail.
float pace_detail(const Pace *pace);

// A game that nobody is touching holds its picture still, and draws it only now and then.

// Starts zeroed.
typedef struct {
    uint64_t seen; // a hash of what a phone can change
    double quiet_s, undrawn_s;
    bool is_resting;
} Rest;

// Call it each turn of the loop, after input. `stirred` is whether the window had any event.
// Returns whether to draw.
bool rest_follow(Rest *rest, const Session *session, const Seats *seats, bool stirred,
                 double elapsed_s);
