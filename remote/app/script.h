// An input file: what a phone senses, timed from joining. Each value holds until it is set again.
#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <korokoro_client.h>

typedef struct {
    enum { SETTING_KEPT, SETTING_CLEARED, SETTING_GIVEN } change;
    float values[3];
} Setting;

typedef struct {
    double at_s;
    Setting accel, stick, touch;
    int press; // a KorokoroButton, or -1
} ScriptStep;

// Starts zeroed, which is a script with no steps.
typedef struct {
    LIST(ScriptStep) steps;
    int next;
} Script;

bool script_load(Script *script, const char *path, Error *error);
void script_destroy(Script *script);

// When the next step is due; infinite after the last.
double script_next_s(const Script *script);
void script_apply_next(Script *script, KorokoroClient *client);
