// The things that a scenario can measure, named as "ball.z", "prop[3].tilt" or "events.stick".
#pragma once

#include "core/json/node.h"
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

// Fails at `place` on a name that it does not know, or a prop that the level lacks.
bool probe_parse(Probe *probe, const char *name, const Level *level, Node place);

double probe_measure(Probe probe, const Observation *seen);

// The space-separated words that its values stand for, or NULL where they are plain numbers.
const char *probe_words(Probe probe);

// Whether it wraps round at ±180.
bool probe_is_angle(Probe probe);
