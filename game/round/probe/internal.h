// The tables of what can be measured.
#pragma once

#include "round/probe/probe.h"

// A length or a speed is given as the level writes it, before any scaling.
typedef enum { PLAIN, LENGTH, ANGLE } ProbeUnit;

typedef struct Gauge {
    const char *name;
    double (*measure)(const Sim *sim, int index, int variant);
    int variant;
    ProbeUnit unit;
    const char *words;
} Gauge;

// Each ends with a row of zeros.
extern const Gauge BALL_GAUGES[], PROP_GAUGES[], ROUND_GAUGES[];

// Variants 0 to 2 are the velocity's axes.
enum { MOTION_SPEED = 3, MOTION_SPIN_X, MOTION_SPIN_Y, MOTION_SPIN_Z, MOTION_SPIN };
double probe_motion(Velocity velocity, int variant);

// For a unit of mass, as the height that its centre could reach.
double probe_energy(float y, vec3s velocity, float gravity);

// clang-format off
#define MOTION_GAUGES(subject, measure)                                                            \
    {subject ".velocity_x", measure, 0, LENGTH, NULL},                                             \
    {subject ".velocity_y", measure, 1, LENGTH, NULL},                                             \
    {subject ".velocity_z", measure, 2, LENGTH, NULL},                                             \
    {subject ".speed", measure, MOTION_SPEED, LENGTH, NULL},                                       \
    {subject ".spin_x", measure, MOTION_SPIN_X, PLAIN, NULL},                                      \
    {subject ".spin_y", measure, MOTION_SPIN_Y, PLAIN, NULL},                                      \
    {subject ".spin_z", measure, MOTION_SPIN_Z, PLAIN, NULL},                                      \
    {subject ".spin", measure, MOTION_SPIN, PLAIN, NULL}
// clang-format on
