// Gives meaning to what one phone senses: its tilt or stick, its finger, its buttons.
#pragma once

#include "controls/steering.h"
#include "controls/tilt.h"
#include "wire/messages.h"

// Starts zeroed.
typedef struct {
    Tilt tilt;
    WireInput last;
    bool known;
    unsigned pressed; // in the last reading: bit n is WireButton n
} Handset;

typedef struct {
    double silent_s; // since the input arrived
    float elapsed_s; // since the last reading
    bool settling;   // the present grip is to become neutral
} HandsetTiming;

// Call it once a frame with the phone's newest input. A silent phone wants nothing.
Intent handset_read(Handset *handset, const WireInput *input, HandsetTiming timing);

bool handset_pressed(const Handset *handset, WireButton button);
