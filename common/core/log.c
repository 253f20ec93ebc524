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
    vsnprintf(line, sizeof line, format, arguments);
    for (char *c = line; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
    }
    size_t used = collected ? strlen(collected) : 0;
    if (!collected)
        fprintf(stderr, "%s%s\n", prefix, line);
    else if (used + strlen(prefix) + strlen(line) + 1 < collected_room)
        snprintf(collected + used, collected_room - used, "%s%s\n", prefix, line);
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
