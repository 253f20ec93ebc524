// The words for the protocol's numbers, in commands, the log and the test card. Each list is in
// the numbers' order and ends in NULL. "later" stands for a number from a later version.
#pragma once

extern const char *const PHASE_NAMES[];
extern const char *const EVENT_NAMES[];
extern const char *const REFUSAL_NAMES[];
extern const char *const BUTTON_NAMES[];
extern const char *const STAGE_NAMES[];
extern const char *const REMARK_NAMES[];
extern const char *const VERDICT_NAMES[];
extern const char *const WISH_NAMES[];
extern const char *const DRAWING_NAMES[];

// The last word does for every number past the others.
const char *names_word(const char *const *names, int number);
// The number to send for a word's place in its list.
int names_number(const char *const *names, int place);
