// The clock of --frames for a replay or the bot. Time moves in equal steps, a whole number of them
// to a frame, and waits for each frame to be saved. So frame N is at N intervals exactly, and is
// the same however fast the machine is.
#pragma once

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
