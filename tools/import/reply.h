// Writes the reply that model/reply.h describes, on standard output.
#pragma once

#include "level/model/import_reply.h"

void reply_start(void);
void reply_value(const void *value, size_t size);
void reply_number(int number);
void reply_list(const void *items, int count, size_t size);
void reply_text(const char *text);
void reply_source(const char *path);

// The other end puts the file's name before both.
void reply_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void reply_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

_Noreturn void reply_finish(void);
