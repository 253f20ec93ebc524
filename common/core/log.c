#include "core/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local bool is_hushed;
static _Thread_local char *collected;
static _Thread_local size_t collected_room;

void log_collect(char *text, size_t size) {
    collected = text;
    collected_room = size;
}

void log_hush(bool hushed) {
    is_hushed = hushed;
}

__attribute__((format(printf, 2, 0))) static void write_line(const char *prefix, const char *format,
                                                             va_list arguments) {
    if (is_hushed)
        return;
    char line[2048];
    size_t length = (size_t)snprintf(line, sizeof line, "%s", prefix);
    vsnprintf(line + length, sizeof line - length - 1, format, arguments);
    for (; line[length]; length++) {
        if ((unsigned char)line[length] < ' ' || line[length] == 0x7f)
            line[length] = '?';
    }
    memcpy(line + length++, "\n", 2);
    size_t used = collected ? strlen(collected) : 0;
    if (!collected)
        fputs(line, stderr); // in one write, which fprintf is not on Windows
    else if (used + length < collected_room)
        memcpy(collected + used, line, length + 1);
}

void log_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line("", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line("warning: ", format, arguments);
    va_end(arguments);
}
