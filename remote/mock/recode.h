// The same picture as other kinds of PNG, all of which a client must take.
#pragma once

#include "protocol/codec.h"

typedef enum {
    RECODE_NONE, // as the game sends it
    RECODE_FILTERED,
    RECODE_PALETTE,
    RECODE_GREY,
    RECODE_RGBA,
    RECODE_DEEP,
    RECODE_INTERLACED,
    RECODE_STORED,
    RECODE_ODD,
    RECODE_PIXEL,
} Recoding;

// In that order, then NULL.
extern const char *const RECODING_NAMES[];

// Appends the new PNG to `result`.
bool recode_png(Recoding recoding, const uint8_t *png, size_t size, WireBytes *result);
