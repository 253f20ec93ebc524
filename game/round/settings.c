#include "round/settings.h"

#include "core/suggest.h"
#include "platform/libc.h"

#include <stdio.h>
#include <string.h>

#define RULE(name, field, least, greatest, meaning)                                                \
    {name, meaning, least, greatest, offsetof(SimSettings, rules.field), SETTING_RULE},
#define TUNED(name, value, least, greatest, meaning)                                               \
    {#name, meaning, least, greatest, offsetof(SimSettings, tuning.name), SETTING_TUNING},

// clang-format off
static const Setting SETTINGS[] = {
    RULE("stick_ratio", stick_ratio, 1e-9, 1000, "largest prop, as a share of the ball's volume")
    RULE("growth", growth, 0, 1e6, "ball volume gained per unit of prop volume")
    RULE("goal_diameter", goal_diameter_m, 0, 1e5, "size that wins; 0 for none")
    RULE("seconds", seconds, 0, 1e7, "time limit; 0 for none")
    {"keep_rolling", "1: with a time limit, the round goes on after the goal", 0, 1,
     offsetof(SimSettings, rules.keep_rolling), SETTING_SWITCH},
    {"party", "1: the balls' sizes add up to the goal; 2: they are rivals", PARTY_NONE, PARTY_VERSUS,
     offsetof(SimSettings, party), SETTING_PARTY},
    TUNING_TABLE(TUNED)
};
// clang-format on

int settings_count(void) {
    return COUNT_OF(SETTINGS);
}

const Setting *settings_at(int index) {
    return &SETTINGS[index];
}

const Setting *settings_find(const char *name) {
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (strcasecmp(SETTINGS[i].name, name) == 0)
            return &SETTINGS[i];
    }
    return NULL;
}

double settings_get(const SimSettings *settings, const Setting *setting) {
    const void *field = (const char *)settings + setting->offset;
    if (setting->type == SETTING_PARTY)
        return settings->party;
    if (setting->type == SETTING_SWITCH)
        return *(const bool *)field;
    return setting->type == SETTING_RULE ? *(const double *)field : *(const float *)field;
}

bool settings_set(SimSettings *settings, const char *name, double value, Error *error) {
    const Setting *setting = settings_find(name);
    if (!setting) {
        Suggestion suggestion = {.typed = name};
        for (int i = 0; i < COUNT_OF(SETTINGS); i++)
            suggest_consider(&suggestion, SETTINGS[i].name);
        return error_set(error, "no setting \"%s\"%s", name,
                         suggest_phrase(&suggestion, ": korokoro-sim settings lists them"));
    }
    // A tuning number is a float, and one read back from a replay has been rounded to that.
    bool in_range = setting->type != SETTING_TUNING
                        ? value >= setting->least && value <= setting->greatest
                        : fabs(value) < FLT_MAX && (float)value >= (float)setting->least &&
                              (float)value <= (float)setting->greatest;
    if (!in_range)
        return error_set(error, "%s cannot be %g: use %g to %g", setting->name, value,
                         setting->least, setting->greatest);
    void *field = (char *)settings + setting->offset;
    if (setting->type == SETTING_PARTY)
        settings->party = (Party)value;
    else if (setting->type == SETTING_SWITCH)
        *(bool *)field = value != 0;
    else if (setting->type == SETTING_RULE)
        *(double *)field = value;
    else
        *(float *)field = (float)value;
    return true;
}

bool settings_assign(SimSettings *settings, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    char name[64], *end = NULL;
    double value = equals ? strtod(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end)
        return error_set(error, "--set %s: write NAME=NUMBER, such as growth=2", assignment);
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    Error reason;
    return settings_set(settings, name, value, &reason) ||
           error_set(error, "--set %s: %s", assignment, reason.text);
}
