// The watchers' pictures. However many phones watch, and whatever their shapes, the window is taken
// a few times a second and encoded in at most three small sizes. These are dealt out a few phones
// at a time, so that no burst holds the Wi-Fi ahead of the player's next frame. It has no lock and
// no clock: phones.h holds it, and passes the time in.
#pragma once

#include "host/allowance.h"
#include "host/seating.h"

typedef struct {
    WireBytes png;
    double taken_s;
} Glimpse;

// Starts zeroed.
typedef struct {
    Glimpse newest[GLIMPSE_SHAPES];
    double due_s;
    Allowance allowance;
    int next_place; // among the seated
} Glimpses;

void glimpses_destroy(Glimpses *glimpses);

WireView glimpses_view(int shape);
Quality glimpses_quality(void);

// Whether the window should be read back for this watcher. That waits a moment past the time when
// one is due, so that it can share a read-back made for the player.
bool glimpses_are_wanted(const Glimpses *glimpses, const Phone *phone, double now_s);
// The shapes to make from a read-back, as bits; none unless they are due.
unsigned glimpses_order(Glimpses *glimpses, Seating *seating, double now_s);
void glimpses_keep(Glimpses *glimpses, int shape, const WireBytes *png, double now_s);

// Call it every frame. Sets `has_mail` for each transport that it leaves a frame for.
void glimpses_deal(Glimpses *glimpses, Seating *seating, double now_s,
                   bool has_mail[TRANSPORT_COUNT]);
