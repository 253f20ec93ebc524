// Who may join: holds the join code, and limits how fast each address can guess at it.
#pragma once

#include "base/error.h"
#include "wire/messages.h"

enum { GATE_FREE_GUESSES = 5, GATE_SECONDS_PER_GUESS = 2, GATE_GUESSERS = 64 };

typedef struct {
    uint32_t address;
    double forgiven_s; // when its wrong guesses will all have been forgotten
} Guesser;

typedef struct {
    char code[WIRE_MAX_CODE_SIZE + 1];
    Guesser guessers[GATE_GUESSERS];
} Gate;

// A NULL code makes a random one. Fails on a code that could not be typed.
bool gate_init(Gate *gate, const char *code, Error *error);

// Ignores the case of ASCII letters and spaces at either end. An address that has guessed too
// often is refused even with the right code, or the limit would hide nothing.
bool gate_admits(Gate *gate, const char *guess, uint32_t address, double now_s,
                 WireRefusalReason *reason);

// Fills `bytes` from the system's secure generator.
void gate_make_secret(uint8_t *bytes, int size);
