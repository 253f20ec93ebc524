// Clocks. The client library has a copy of this file's code, so it does without libuv.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

// Monotonic: a changed time of day does not move it.
double clock_seconds(void);
// The time of day, which files' times are on.
double clock_wall_seconds(void);
// The processor time that the calling thread has used.
double clock_thread_seconds(void);
void clock_sleep(double seconds);
// Fails on a time that the calendar cannot hold.
bool clock_local_time(int64_t unix_s, struct tm *parts);
