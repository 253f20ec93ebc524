// How far pictures at full detail are from exact ones, along the expert's path.
#pragma once

#include "bot_view.h"

typedef struct {
    double decibels;
    // The side of the largest square in which the exact picture has a thing that the other lacks.
    int missing_px;
} Likeness;

Likeness comparison_of(const BotPicture *drawn, const BotPicture *exact);

// The peak signal-to-noise ratio of 8-bit values.
double comparison_decibels(double squared_error, double value_count);

// Set the first group and zero the rest.
typedef struct {
    const char *level;
    double every_s, most_s;

    int pictures;
    double mean_decibels;
    Likeness worst;      // each figure by itself
    double missing_at_s; // in the round
} LikenessRun;

bool comparison_run(LikenessRun *comparison, Error *error);
