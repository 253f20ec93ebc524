// What a stand's operator decides. One table of options sets it from flags, from an INI file and
// from the operator's page; changes made on the page are kept in the data folder.
#pragma once

#include "core/error.h"
#include "core/options.h"
#include "level/shipped.h"

typedef struct {
    const char *level;
    double round_seconds;                  // 0: the level's own, or three minutes where it has none
    double stick_ratio, growth;            // 0: the level's own
    int volume;                            // 0..100
    const char *wifi_name, *wifi_password; // NULL: no Wi-Fi code is shown
    int disk_mib;
    double result_seconds; // how long a result stays on the screen while others wait
    int party_from;        // how many must be waiting for four to play at once; 0 for never
    const char *party_mode, *drawings;
} StandSettings;

#define STAND_SETTINGS_DEFAULT                                                                     \
    ((StandSettings){.volume = 80,                                                                 \
                     .disk_mib = 500,                                                              \
                     .result_seconds = 10,                                                         \
                     .party_from = 5,                                                              \
                     .party_mode = "versus",                                                       \
                     .drawings = "on"})

// In place of a level: each shipped three-minute one in turn.
#define STAND_TOUR "tour"

// The level for this round of the day.
const char *stand_settings_level(const StandSettings *rules, int round);

// NULL where a network could have it, or else what one can have.
const char *stand_settings_check_wifi_name(const char *name);
const char *stand_settings_check_wifi_password(const char *password);

// The same for the two that are one of a few words, in any letter case.
const char *stand_settings_check_party_mode(const char *mode);
const char *stand_settings_check_drawings(const char *policy);
// For those two; an empty one has the usual meaning.
bool stand_settings_say(const char *rule, const char *word);

// Rows for a program's option table.
// clang-format off
#define STAND_SETTINGS_OPTIONS(rules) \
    {"level", "LEVEL", "the same as giving LEVEL", \
     .text = &(rules).level, .path = OPTION_NAME_OR_PATH}, \
    {"round-seconds", "N", "stand: a round's length; 0 for the level's", \
     .number = &(rules).round_seconds, .max = 3600}, \
    {"stick-ratio", "N", "stand: in place of the level's", \
     .number = &(rules).stick_ratio, .max = 1}, \
    {"growth", "N", "stand: in place of the level's", .number = &(rules).growth, .max = 1000}, \
    {"result-seconds", "N", "stand: how long a result is shown while others wait (10)", \
     .number = &(rules).result_seconds, .max = 60}, \
    {"party-from", "N", "stand: four play at once while N wait; 0 for never (5)", \
     .integer = &(rules).party_from, .max = 150}, \
    {"party-mode", "MODE", "stand: how they play: versus or together (versus)", \
     .text = &(rules).party_mode, .check = stand_settings_check_party_mode}, \
    {"drawings", "POLICY", "stand: props drawn in the queue: on, approve or off (on)", \
     .text = &(rules).drawings, .check = stand_settings_check_drawings}, \
    {"wifi-name", "NAME", "stand: show a QR code that joins this Wi-Fi", \
     .text = &(rules).wifi_name, .check = stand_settings_check_wifi_name}, \
    {"wifi-password", "TEXT", "stand: its password, if it has one", \
     .text = &(rules).wifi_password, .check = stand_settings_check_wifi_password}, \
    {"disk-mib", "N", "stand: the most that scores may take (500)", \
     .integer = &(rules).disk_mib, .min = 2, .max = 1000000}, \
    {"volume", "N", "0 to 100 (80)", .integer = &(rules).volume, .max = 100}
// clang-format on

// The changes made on the page.
typedef struct Overrides Overrides;

// Lays the saved changes over `rules`, which must outlive it. The latest edit wins: a change is
// dropped once the flag or the file that it overrode says something new. Never fails.
Overrides *overrides_open(StandSettings *rules, const char *data_folder);
// Puts `rules` back as they were given.
void overrides_close(Overrides *overrides);

// One of STAND_SETTINGS_OPTIONS by name. A NULL value takes the change back, and an empty one
// clears a text.
typedef struct {
    const char *name, *value;
} Override;

// Makes all of the changes and saves them, or fails on a bad name or value and makes none. Texts in
// the rules last until the overrides are closed.
bool overrides_make(Overrides *overrides, const Override *changes, int count, Error *error);
// Whether the changes so far would outlast a restart, or else why not.
bool overrides_are_saved(const Overrides *overrides, Error *error);
// Why the file cannot be read; NULL while it can.
const char *overrides_warning(const Overrides *overrides);
