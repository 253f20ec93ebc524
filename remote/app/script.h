// An input file: what a phone senses, timed from joining. Each value holds until it is set again.
#pragma once

#include "core/error.h"
#include "core/memory.h"

#include <korokoro_client.h>

typedef struct {
    enum { SETTING_KEPT, SETTING_CLEARED, SETTING_GIVEN } change;
    float values[3];
} ScriptValue;

typedef struct {
    double at_s;
    ScriptValue accel, stick, touch;
    int press; // a KorokoroButton, or -1
} ScriptStep;

// Starts zeroed, which is a script with no steps.
typedef struct {
    LIST(ScriptStep) steps;
    int next;
} SensorScript;

bool script_load(SensorScript *script, const char *path, Error *error);
void script_destroy(SensorScript *script);

// When the next step is due; infinite after the last.
double script_next_s(const SensorScript *script);
void script_apply_next(SensorScript *script, KorokoroClient *client);
