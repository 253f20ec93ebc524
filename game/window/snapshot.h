#pragma once

#include "base/error.h"

// Saves what has been drawn in the window as a PNG file. Call it before the buffers are swapped.
bool snapshot_save(int width, int height, const char *path, Error *error);
