// A shape that somebody drew, as a round and its replay hold it, and the kind that it becomes.
#pragma once

#include "physics/vector.h"

#include <stdint.h>

enum { DRAWING_MOST_POINTS = 96, DRAWING_SIDE = 1000, DRAWING_NAME_SIZE = 65 };

typedef struct {
    int16_t points[DRAWING_MOST_POINTS][2]; // round its edge: 0..DRAWING_SIDE, right and up
    int count;
    Color color;
    char name[DRAWING_NAME_SIZE]; // the drawer's
} Drawing;
