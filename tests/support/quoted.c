#include "quoted.h"

#include "testing.h"

#include <stdio.h>

__attribute__((format(printf, 1, 0))) static const char *requote(const char *format,
                                                                 va_list arguments) {
    static char text[1 << 17];
    require(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text, "too long");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

const char *quoted_json(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = requote(format, arguments);
    va_end(arguments);
    return text;
}

Level *quoted_level(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = requote(format, arguments);
    va_end(arguments);
    Error error;
    Level *level = level_parse("level.json", text, &error);
    require(level, "%s\nin %s", error.text, text);
    return level;
}

const char *quoted_refusal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = requote(format, arguments);
    va_end(arguments);
    static Error error;
    require(!level_parse("level.json", text, &error), "this was not refused: %.500s", text);
    return error.text;
}

Level *quoted_kind(const char *parts) {
    return quoted_level("{'ball': {}, 'kinds': {'it': {'parts': [%s]}}, 'scenery': [%s]}", parts,
                        QUOTED_FLOOR);
}
