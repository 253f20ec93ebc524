// The things that a scenario or a program can measure, named as "ball.z", "prop[3].tilt" or
// "events.stick".
#pragma once

#include "sim/sim.h"

// What a probe looks at: the round, and what has been counted while it ran.
typedef struct {
    const Sim *sim;
    double scale; // of the level; lengths are given as they are written in it
    int event_counts[EVENT_TYPE_COUNT];
} Observation;

typedef struct {
    const struct Gauge *gauge;
    int index; // of the ball, the prop or the event type
} Probe;

// Fails on a name that it does not know, or a prop that the level lacks. The reason lacks a place.
bool probe_parse(Probe *probe, const char *name, const Level *level, Error *error);

// After each tick.
void probe_count_events(Observation *seen);

double probe_measure(Probe probe, const Observation *seen);

// The space-separated words that its values stand for, or NULL where they are plain numbers.
const char *probe_words(Probe probe);

// Whether it wraps round at ±180.
bool probe_is_angle(Probe probe);
