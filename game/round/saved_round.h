// A round that was left, as a file. docs/saved-rounds.md describes it.
#pragma once

#include "core/file.h"
#include "core/json/node.h"
#include "sim/checkpoint.h"
#include "sim/missions.h"

enum { SAVED_ROUND_FORMAT = 1 };

// The caller frees its bytes.
FileData saved_round_write(const Sim *sim);

// Numbers its props as `sim` does, which may be of a later version of the level. The caller
// destroys the checkpoint, after a failure too.
bool saved_round_read(Node root, const Sim *sim, Checkpoint *checkpoint);

// It holds one ball.
static inline bool saved_round_can_hold(const Sim *sim) {
    return sim->party == PARTY_NONE && !missions_have_rival(sim);
}
