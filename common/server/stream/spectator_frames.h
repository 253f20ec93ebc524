// The watchers' pictures. However many phones watch, and whatever their shapes, the window is taken
// a few times a second and encoded in at most three small sizes. These are dealt out a few phones
// at a time, so that no burst holds the Wi-Fi ahead of the player's next frame. It has no lock and
// no clock: phones.h holds it, and passes the time in.
#pragma once

#include "server/rate_limit.h"
#include "server/seating.h"

typedef struct {
    WireBytes png;
    double taken_s;
} SpectatorFrame;

// Starts zeroed.
typedef struct {
    SpectatorFrame newest[SPECTATOR_SHAPES];
    double due_s;
    RateLimit allowance;
    int next_place; // among the seated
} SpectatorFrames;

void spectator_frames_destroy(SpectatorFrames *spectator_frames);

// A view of the whole picture that is fine enough for every shape to be cut from.
WireView spectator_frames_source(ServerRegion whole);
WireView spectator_frames_view(int shape);
Quality spectator_frames_quality(void);

// Whether the window should be read back for this watcher. That waits a moment past the time when
// one is due, so that it can share a read-back made for the player.
bool spectator_frames_are_wanted(const SpectatorFrames *spectator_frames, const Phone *phone,
                                 double now_s);
// The shapes to make from a read-back, as bits; none unless they are due.
unsigned spectator_frames_order(SpectatorFrames *spectator_frames, Seating *seating, double now_s);
void spectator_frames_keep(SpectatorFrames *spectator_frames, int shape, const WireBytes *png,
                           double now_s);

// Call it every frame. Sets `has_mail` for each transport that it leaves a frame for.
void spectator_frames_deal(SpectatorFrames *spectator_frames, Seating *seating, double now_s,
                           bool has_mail[TRANSPORT_COUNT]);
