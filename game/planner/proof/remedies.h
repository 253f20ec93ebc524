// Changes that would each make a level winnable. Each is tried with the proof; from
// PROOF_MANY_PROPS on, that would take too long, and they go by volume alone.
#pragma once

#include "planner/proof/proof.h"

// A zero is no such remedy.
typedef struct {
    int add_kind, add_count; // anywhere in easy reach
    double stick_ratio, growth;
    double goal_diameter_m; // a lower one
} Remedies;

// For a proof that ends with the ball too small.
Remedies remedies_find(const Proof *proof, const Sim *sim);
