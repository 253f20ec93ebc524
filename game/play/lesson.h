// What a new round still has to teach. Each part ends once the player has done it, or with time.
#pragma once

#include "controls/steering.h"

typedef enum { HANDS_KEYS, HANDS_PAD, HANDS_TILT, HANDS_STICK } Hands;

// Starts zeroed.
typedef struct {
    float taught_s;
    float rolled_s, looked_deg;
} Lesson;

// Once for each tick, with what the player did in it.
void lesson_watch(Lesson *lesson, Input input);

bool lesson_teaches_roll(const Lesson *lesson);
bool lesson_teaches_look(const Lesson *lesson);
