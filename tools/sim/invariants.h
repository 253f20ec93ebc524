// What must hold on every tick of every round, whatever the level and the input.
#pragma once

#include "sim/sim.h"

typedef struct {
    bool known;
    vec3s centre;
    int idle_ticks;
    double idle_energy; // per unit of mass: the least since the player let go
    double idle_volume_m3;
} BallMemory;

// Starts zeroed.
typedef struct {
    BallMemory balls[SIM_MAX_BALLS];
    float highest_y, fastest_ball; // that anything has reached, and so could pass on
} Invariants;

// Call it before the first tick, and after each. `breach` names what broke.
bool invariants_hold(Invariants *invariants, const Sim *sim, const TickInput *input, Error *breach);
