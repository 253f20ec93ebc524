// The pretend stand's names and results.
#pragma once

#include "i18n/i18n.h"
#include "protocol/messages.h"

// The results that `result` can hold, in the order of RESULT_NAMES.
typedef enum {
    SAMPLE_WON,
    SAMPLE_TIME_UP,
    SAMPLE_UNSAVED,
    SAMPLE_BARE,
    SAMPLE_LONG,
    SAMPLE_JAPANESE,
    SAMPLE_PARTY
} SampleResult;
extern const char *const RESULT_NAMES[];

// A name with "rude" in it is blocked.
bool samples_blocks(const char *name);

// Of a round that ended so.
WireResult samples_result(uint32_t score, const WireStatus *status, Language language);
WireResult samples_held_result(SampleResult which);
// Gives a result its headline and summary, as in a versus party.
void samples_party_result(WireStatus *status);
WireMenu samples_collection(void);

// The host's words, wherever the game would have any.
void samples_speak(WireStatus *status);
