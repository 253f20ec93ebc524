// What this process has of the machine, and limits on that.
#pragma once

#include <stdbool.h>

int resources_core_count(void);
// The most memory that it has had so far.
double resources_peak_mb(void);
// How many files and sockets it may have open. It first asks the system for `wanted`.
int resources_open_files(int wanted);

// For a program that reads untrusted files. A lower limit that it was started with stays.
void resources_limit_memory(int mib);
// Counted from its start. The process ends there, and leaves no core file.
void resources_limit_processor(double seconds);
