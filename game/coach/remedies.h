// Changes that would each make a level winnable. Every one has been tried on paper, with the proof.
#pragma once

#include "coach/proof.h"

// A zero is no such remedy.
typedef struct {
    int add_kind, add_count; // anywhere in easy reach
    double stick_ratio, growth;
    double goal_diameter_m; // a lower one
} Remedies;

// For a proof that ends with the ball too small.
Remedies remedies_find(const Proof *proof, const Sim *sim);
