// Rules and tuning numbers by name, for --set, scenarios and replays.
#pragma once

#include "sim/sim.h"

typedef enum { SETTING_RULE, SETTING_TUNING, SETTING_SWITCH, SETTING_PARTY } SettingType;

typedef struct {
    const char *name, *meaning;
    double least, greatest;
    size_t offset; // in SimSettings
    SettingType type;
} Setting;

int settings_count(void);
const Setting *settings_at(int index);

// In any letter case; NULL where there is none.
const Setting *settings_find(const char *name);

double settings_get(const SimSettings *settings, const Setting *setting);

// Fails on an unknown name or a value out of range, with a reason that lacks a place.
bool settings_set(SimSettings *settings, const char *name, double value, Error *error);

// The same from "name=value".
bool settings_assign(SimSettings *settings, const char *assignment, Error *error);
