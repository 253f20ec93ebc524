// Lines with their times in DATA/logs/korokoro.log. A full file becomes korokoro.1.log, and so on,
// and the oldest goes. What cannot be written is lost, and the next line is tried afresh.
#pragma once

#include "platform/paths.h"

#include <stdbool.h>
#include <stddef.h>

enum { LOG_FILE_COUNT = 4, LOG_FILE_SIZE = 1 << 20, LOG_FILE_LINE_SIZE = 2048 };

// One stream's unfinished line. Starts zeroed.
typedef struct {
    char text[LOG_FILE_LINE_SIZE];
    size_t size;
} LogLine;

// Writes each line that the bytes finish, breaking long ones. False, with errno, if any was lost.
bool log_file_add(const Path *folder, LogLine *line, const char *bytes, size_t size);
