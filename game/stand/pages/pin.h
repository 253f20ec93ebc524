// The operator's PIN, and the limits on guessing it.
#pragma once

#include "platform/paths.h"
#include "server/rate_limit.h"
#include "stand/pages/pages.h"

#define PIN_FILE "operator-pin.txt"

enum { PIN_GUESSERS = 64 };

typedef struct {
    uint32_t address;
    RateLimit allowance;
} PinGuesser;

typedef struct {
    char digits[PAGES_PIN_DIGITS + 1];
    Path path;
    bool is_temporary; // the data folder could not take it
    PinGuesser guessers[PIN_GUESSERS];
    // Apart, so that guessing from the hall never locks out someone at the machine.
    RateLimit hall, loopback, keyboard;
} Pin;

typedef enum { PIN_RIGHT, PIN_WRONG, PIN_TOO_MANY_GUESSES } PinVerdict;

// Reads the file, or makes it. Never fails.
void pin_open(Pin *pin, const char *data_folder);
void pin_close(Pin *pin);

// Only wrong guesses count. Past a limit the right PIN is refused too, or the limit would hide
// nothing.
PinVerdict pin_try(Pin *pin, const char *guess, uint32_t address, double now_s);
PinVerdict pin_try_at_keyboard(Pin *pin, const char *guess, double now_s);
