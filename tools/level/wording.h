// Findings as sentences, which the terminal, the JSON and the picture share. Each is empty where it
// does not apply.
#pragma once

#include "findings.h"
#include "phrase.h"

// "600 props of 31 kinds; the ball grows from 0.18 m to 1.2 m".
Phrase wording_summary(const Findings *findings);
Phrase wording_verdict(const Findings *findings);

// What the rung is for: "crates", or "the goal".
Phrase wording_rung(const Findings *findings, int kind);
Phrase wording_tightest(const Findings *findings);
// "a pit at [0, -2, -5], for a ball of 1 to 1.4 m: give it a ramp or steps, or fence it off".
Phrase wording_trap(const Trap *trap);
// What the level has that the planner takes for something simpler.
Phrase wording_not_understood(const Findings *findings);
Phrase wording_dead_end(const Findings *findings);

// "add 2 handheld consoles, or raise stick_ratio to 0.0064".
Phrase wording_remedies(const Findings *findings);

// "the novice bot won 9 of 10 runs, in 8 min 10 s to 14 min 02 s (median 11 min 40 s); 1 gave up".
Phrase wording_runs(const Runs *runs, Skill skill, double clock_s);

// What two stars and three need, and what the bot scored.
Phrase wording_stars(const Findings *findings);

typedef struct {
    Phrase items[6];
    int count;
} Warnings;

Warnings wording_warnings(const Findings *findings);
