// Monotonic time: a changed wall clock does not move it.
#pragma once

double clock_seconds(void);
void clock_sleep(double seconds);
