// The part of a URL after the question mark.
#pragma once

#include "host/routes.h"

typedef struct {
    char text[sizeof((RouteRequest *)NULL)->query];
} QueryValue;

// Decoded. Empty where the key is absent.
QueryValue query_value(const char *query, const char *key);

// Reads decimal digits that are followed by exactly `suffix`.
bool query_whole_number(const char *text, const char *suffix, uint32_t *number);
