// Bytes written as hexadecimal digits, alone or as a URL's %XX.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `digits` needs room for two for each byte, and a NUL.
void hex_write(char *digits, const uint8_t *bytes, size_t size);
// Fails, and leaves `bytes` alone, unless the text is exactly two digits for each.
bool hex_read(const char *digits, uint8_t *bytes, size_t size);

// Returns the byte at `*at`, which a %XX spells or which stands for itself, and steps past it.
char hex_next_unescaped(const char **at);
