#include "reply.h"

#include "platform/terminal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WARNINGS = 20 };

static FILE *output;

void reply_start(void) {
    // Anything that a library prints must stay out of the reply.
    output = terminal_take_output();
    if (!output)
        _Exit(EXIT_BAD_INPUT);
    reply_number(IMPORT_REPLY_VERSION);
}

void reply_value(const void *value, size_t size) {
    if (size)
        fwrite(value, 1, size, output);
}

void reply_number(int number) {
    reply_value(&(int32_t){number}, sizeof(int32_t));
}

void reply_list(const void *items, int count, size_t size) {
    reply_number(count);
    reply_value(items, (size_t)count * size);
}

void reply_text(const char *text) {
    reply_list(text, (int)strlen(text), 1);
}

void reply_source(const char *path) {
    reply_number(IMPORT_REPLY_SOURCE);
    reply_text(path);
    fflush(output); // a model that crashes its reader is still watched for a better save
}

__attribute__((format(printf, 2, 0))) static void say(ImportReplyTag tag, const char *format,
                                                      va_list arguments) {
    Error message;
    vsnprintf(message.text, sizeof message.text, format, arguments);
    reply_number(tag);
    reply_text(message.text);
}

void reply_warning(const char *format, ...) {
    static int count;
    va_list arguments;
    va_start(arguments, format);
    if (++count <= MOST_WARNINGS)
        say(IMPORT_REPLY_WARNING, format, arguments);
    va_end(arguments);
    if (count == MOST_WARNINGS + 1) {
        reply_number(IMPORT_REPLY_WARNING);
        reply_text("there are more warnings: mend these to see them");
    }
}

// Nothing is freed: the process ends.
static _Noreturn void leave(int status) {
    fflush(output);
    _Exit(status);
}

void reply_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(IMPORT_REPLY_REFUSAL, format, arguments);
    va_end(arguments);
    leave(EXIT_BAD_INPUT);
}

void reply_finish(void) {
    reply_number(IMPORT_REPLY_END);
    leave(0);
}
