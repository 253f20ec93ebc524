// Repeats an entry: a row, a ring, a grid, a pyramid, or along a curve.
#pragma once

#include "base/memory.h"
#include "space/space.h"
#include "json/node.h"

#define PATTERN_KEYS "at heading rotate row ring grid pyramid curve spin"

typedef LIST(Pose) PoseList;

// Fills `copies` with the pose of each copy: the entry's "at" and "heading" move the whole pattern,
// then "spin" and "rotate" turn each copy in place. An entry with no pattern is one copy.
// More than `most` copies is refused before any is made; `limit` says what the limit is.
bool pattern_read(Node entry, int most, const char *limit, PoseList *copies);
