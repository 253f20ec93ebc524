// Monotonic time: a changed wall clock does not move it.
#pragma once

double clock_seconds(void);

// The exception: the time of day, which files' times are on.
double clock_wall_seconds(void);

void clock_sleep(double seconds);
