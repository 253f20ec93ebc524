// UTF-16 to UTF-8 and back. Each returns the count of bytes written, and needs `to` to have room
// for twice as many as it reads.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Returns -1 where it is not good UTF-16.
ptrdiff_t utf16_decode(const char *wide, size_t size, bool is_big_endian, char *to);
ptrdiff_t utf16_encode(const char *text, size_t size, bool is_big_endian, char *to);
