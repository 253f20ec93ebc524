// Where and when particles have been thrown. Each particle's path follows from that alone, so a
// replay draws the same ones at any frame rate, and the round never feels them.
#pragma once

#include "sim/sim.h"

typedef enum {
    BURST_PICKUP,
    BURST_MILESTONE,
    BURST_BUMP,
    BURST_DUST,
    BURST_LANDING,
    BURST_SPLASH,
    BURST_FIREWORK,
    BURST_MAGNET,
    BURST_SPRINT,
    BURST_EMBERS, // these four are in the order of the elements
    BURST_FROST,
    BURST_RUBBLE,
    BURST_BUBBLES
} BurstType;

typedef struct {
    BurstType type;
    int tick;
    vec3s at;
    float diameter_m; // the ball's then, which is the measure of everything in it
} Burst;

// Starts zeroed. The newest take the places of the oldest.
typedef struct {
    Burst ring[96];
    int thrown;
    int pickup_ticks[SIM_MAX_BALLS]; // of the last pickup that had one
} Bursts;

// Call it after every tick.
void bursts_follow(Bursts *bursts, const Sim *sim);
// For each event that players are told of.
void bursts_take(Bursts *bursts, const Sim *sim, const Event *event);

// The nth of the fireworks that go on for as long as a won round is shown: beyond the ball, for a
// camera with that heading.
Burst bursts_firework(const Sim *sim, int n, float heading_rad);

enum { BURSTS_FIREWORK_TICKS = SIM_TICK_HZ / 3 }; // from one to the next
