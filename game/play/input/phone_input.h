// Gives meaning to what one phone senses: its tilt or stick, its finger, its buttons.
#pragma once

#include "play/input/steering.h"
#include "protocol/messages.h"
#include "rules/tilt.h"

// Starts zeroed.
typedef struct {
    Tilt tilt;
    WireInput last;
    bool known;
    unsigned pressed; // in the last reading: bit n is WireButton n
} PhoneInput;

typedef struct {
    double silent_s; // since the input arrived
    float elapsed_s; // since the last reading
    bool settling;   // the present grip is to become neutral
} PhoneInputTiming;

// Call it once a frame with the phone's newest input. A silent phone wants nothing.
Intent phone_input_read(PhoneInput *phone_input, const WireInput *input, PhoneInputTiming timing);

bool phone_input_pressed(const PhoneInput *phone_input, WireButton button);
