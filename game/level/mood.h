// How a level looks and sounds, apart from its things: its time of day, its tune and its present.
#pragma once

#include "level/json/base_chain.h"
#include "level/part.h"

#define TUNE_NAMES "desk room garden town shrine"
#define HAT_NAMES "paper-crown top-hat straw-hat hard-hat fox-ears"

enum { TUNE_COUNT = 5, HAT_COUNT = 5 };

typedef struct {
    vec3s shade; // the share that is taken from every colour but a lamp's
    int tune;
    int hat;           // what its present holds
    const char *brief; // what the host says before it, in English; or NULL
} LevelMood;

// `sky` is set only by a file that gives a time of day.
void mood_read(Node root, Arena *arena, LevelMood *mood, Color *sky);
