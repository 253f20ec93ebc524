// The evolved player. Its network weighs each bearing from what is sensed there, and it tilts
// toward the best.
#pragma once

#include "planner/evolved/network.h"
#include "planner/evolved/senses.h"

enum { PILOT_TICKS = SIM_TICK_HZ / 8 }; // for which it holds each decision

typedef struct {
    const NeuralNetwork *network;
    int ball;
    SenseMemory memory;
    Input held;
    float *space; // for the network
} Pilot;

// The network must outlast it.
Pilot pilot_create(const NeuralNetwork *network, int ball);
// Accepts a zeroed one.
void pilot_destroy(Pilot *pilot);

// Once before each tick.
Input pilot_input(Pilot *pilot, const Sim *sim);
