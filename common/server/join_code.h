// Who may join: holds the join code, and limits how fast each address can guess at it.
#pragma once

#include "core/error.h"
#include "protocol/messages.h"

enum { JOIN_CODE_FREE_GUESSES = 5, JOIN_CODE_SECONDS_PER_GUESS = 2, JOIN_CODE_GUESSERS = 64 };

typedef struct {
    uint32_t address;
    double forgiven_s; // when its wrong guesses will all have been forgotten
} Guesser;

typedef struct {
    char code[WIRE_MAX_CODE_SIZE + 1];
    Guesser guessers[JOIN_CODE_GUESSERS];
} JoinCode;

// A NULL code makes a random one. Fails on a code that could not be typed.
bool join_code_init(JoinCode *join_code, const char *code, Error *error);

// Ignores the case of ASCII letters and spaces at either end. An address that has guessed too
// often is refused even with the right code, or the limit would hide nothing.
bool join_code_admits(JoinCode *join_code, const char *guess, uint32_t address, double now_s,
                      WireRefusalReason *reason);

// Fills `bytes` from the system's secure generator.
void join_code_make_secret(uint8_t *bytes, int size);
