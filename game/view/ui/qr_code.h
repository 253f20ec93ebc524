// A QR code that is made again only when its text changes.
#pragma once

#include "gfx/canvas.h"

// Starts zeroed.
typedef struct {
    char text[320];
    uint8_t *cells; // NULL while the text is empty
    int side;
} Qr;

// Returns whether the text is new.
bool qr_set(Qr *qr, const char *text);
void qr_destroy(Qr *qr);

// `side` includes the clear border that scanners need.
void qr_draw(const Qr *qr, Canvas *canvas, vec2s middle, float side, Color color);
