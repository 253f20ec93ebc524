// One thing that a scenario expects: a probe, the values that are right, and when.
#pragma once

#include "core/json/node.h"
#include "round/probe/probe.h"

typedef enum { WHEN_AT, WHEN_ALWAYS, WHEN_EVENTUALLY, WHEN_END } When;

// What is taken of the probe: its value; its change since the span began; its change in one tick;
// or the change in that, which is how jitter shows.
typedef enum { TAKE_VALUE, TAKE_CHANGE, TAKE_STEP, TAKE_JOLT } Take;

typedef struct {
    const char *name;
    int entry; // in the scenario's list
    Probe probe;
    Take take;
    When when;
    int from_tick, until_tick;
    double least, greatest;

    // What has been seen of it.
    double last, last_step, change;
    bool judged, met;
    // The first wrong value, or else the one nearest to a bound. For one that should come true
    // eventually, the first right value, or else the nearest miss.
    double actual;
    int actual_tick;
} Expectation;

typedef LIST(Expectation) ExpectationList;

typedef struct {
    char text[80];
} Wording;

// What decided an expectation.
typedef struct {
    const char *name;
    int entry, tick;
    bool met;
    double value; // NaN where its time never came
    Wording wording;
} Reading;

// Adds what one entry of "expect" holds.
bool expectation_read(Node entry, const Level *level, ExpectationList *list);

// Call it before the first tick, and after each.
void expectation_observe(Expectation *expectation, const Observation *seen, bool is_last_tick);

// The value that it is about, on a tick that need not be due. Call it on a copy, for every tick.
double expectation_value(Expectation *expectation, const Observation *seen);

Reading expectation_reading(const Expectation *expectation);

// Once the run is over. On failure, `reason` gives expected against actual, with the tick.
bool expectation_holds(const Expectation *expectation, int last_tick, Error *reason);
