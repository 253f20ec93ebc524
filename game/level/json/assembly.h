// "becomes": scenery that turns into one prop once the ball is big enough to take it whole. The
// prop's kind is made of the largest parts of that scenery.
#pragma once

#include "level/json/catalog.h"

// For all the copies of one entry, which share a kind.
typedef struct {
    Catalog *catalog;
    Node becomes;
    int kind;    // -1 until the first copy has made it
    Pose offset; // of the prop, from the first piece of its copy
} Assembler;

// Of the level's scenery from `first_piece` on, which was placed in `frame`. Pieces that already
// belong to an assembly stay in that one. Does nothing where `becomes` is absent.
void assembly_make(Assembler *assembler, int first_piece, Pose frame);
