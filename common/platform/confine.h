// Takes rights away from a process that reads strangers' files.
#pragma once

// For good: it can read only below these folders and the system's fonts and libraries, and can
// change no file, open no socket and start no program. It does as much of that as the system
// allows.
void confine_to_reading(const char *const *folders, int count);
