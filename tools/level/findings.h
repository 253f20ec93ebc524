// All that check learns about a level. The words, the JSON and the picture are made from this.
#pragma once

#include "planner/proof/faults.h"
#include "planner/proof/remedies.h"
#include "planner/proof/traps.h"
#include "runs.h"

typedef enum {
    FLAW_TOO_BIG,
    FLAW_OUT_OF_REACH,
    FLAW_OUTGROWN,
    FLAW_FLOATS, // from here on they are faults of placing
    FLAW_IN_SCENERY,
    FLAW_IN_PROP,
    FLAW_COUNT
} Flaw;

enum { GROUP_EXAMPLES = 10 };

// The props of one kind that have one flaw.
typedef struct {
    Flaw flaw;
    int kind, count;
    int examples[GROUP_EXAMPLES]; // the first props
    float amounts_m[GROUP_EXAMPLES];
} FlawGroup;

// Starts zeroed.
typedef struct {
    const Sim *sim;
    Proof proof;
    Remedies remedies;
    Faults faults;
    Traps traps;
    LIST(FlawGroup) groups; // by flaw, then smallest kind first
    int flawed[FLAW_COUNT]; // props
    Skill skill;
    Runs runs; // empty where the bot has not played
} Findings;

// All but the bot's part.
void findings_gather(Findings *findings, const Sim *sim);
void findings_destroy(Findings *findings);

bool findings_has_goal(const Findings *findings);

// By the proof, or because the bot did it.
bool findings_winnable(const Findings *findings);

bool findings_never_had(const Findings *findings, int prop, Flaw *why);

// The fault of the ball's start, or NULL.
const Fault *findings_ball_fault(const Findings *findings);

// The `at` that would put it there in a level file.
vec3s findings_place_of(const Findings *findings, int prop);

static inline Flaw flaw_of_fault(const Fault *fault) {
    return (Flaw)(FLAW_FLOATS + fault->type);
}

static inline const Kind *findings_kind(const Findings *findings, int kind) {
    return &findings->sim->level->kinds.items[kind];
}
