// The words for the protocol's numbers, in commands, the log and the test card. Each list is in
// the numbers' order and ends in NULL. "later" stands for a number from a later version.
#pragma once

extern const char *const PHASE_NAMES[], *const EVENT_NAMES[], *const REFUSAL_NAMES[],
                                                                  *const BUTTON_NAMES[];

// The last word does for every number past the others.
const char *names_word(const char *const *names, int number);
// The number to send for a word's place in its list.
int names_number(const char *const *names, int place);
