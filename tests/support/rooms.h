// Seeded random rooms with furniture, partitions, ramps and a ladder of props.
#pragma once

// Three rooms in each ten cannot be won, each for one of these reasons.
typedef enum {
    FLAW_NONE, // it may still be too tight to win
    FLAW_TOO_LITTLE,
    FLAW_GOAL_WALLED_IN,
    FLAW_GOAL_ON_A_SHELF,
    FLAW_GOAL_BEHIND_A_DOOR,
    FLAW_RUNG_WALLED_IN,
    FLAW_COUNT
} Flaw;

Flaw rooms_flaw(int seed);

// A level's JSON. The caller frees it.
char *rooms_text(int seed);
