#include "core/hex.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789abcdefABCDEF";

static uint8_t byte_at(const char *digits) {
    return (uint8_t)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16);
}

void hex_write(char *digits, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        snprintf(digits + 2 * i, 3, "%02x", bytes[i]);
}

bool hex_read(const char *digits, uint8_t *bytes, size_t size) {
    if (strspn(digits, DIGITS) != 2 * size || digits[2 * size])
        return false;
    for (size_t i = 0; i < size; i++)
        bytes[i] = byte_at(digits + 2 * i);
    return true;
}

char hex_next_unescaped(const char **at) {
    const char *next = *at;
    bool is_escape = *next == '%' && strspn(next + 1, DIGITS) >= 2;
    *at += is_escape ? 3 : 1;
    return (char)(is_escape ? byte_at(next + 1) : *next);
}
