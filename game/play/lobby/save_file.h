// What a player's own game remembers: settings, best results, presents and the collection. It is
// home.json in the data folder, which docs/playing.md describes.
#pragma once

#include "core/memory.h"
#include "i18n/i18n.h"
#include "level/mission.h"
#include "level/mood.h"
#include "platform/paths.h"

#include <stdbool.h>

enum { SAVE_FILE_FORMAT = 2 };

// The first three are chosen in the menu. A round with a mission, or that goes on after its goal,
// has its results kept apart.
typedef enum { MODE_TIMED, MODE_RACE, MODE_FREE, MODE_COUNT, MODE_SCORED = MODE_COUNT } ClockMode;

typedef enum {
    PREFER_SENSITIVITY,
    PREFER_INVERT_ROLL,
    PREFER_INVERT_TURN,
    PREFER_INVERT_PITCH,
    PREFER_REDUCED_MOTION,
    PREFER_HINTS,
    PREFER_MUSIC,
    PREFER_EFFECTS,
    PREFER_LANGUAGE,
    PREFERENCE_COUNT
} Preference;

typedef struct {
    const char *key, *label;
    const char *choices; // as they are stored; NULL for a switch (most is 1) or a volume (100)
    int most, usual;
} PreferenceRule;

extern const PreferenceRule PREFERENCES[PREFERENCE_COUNT];

typedef struct {
    const char *level;
    ClockMode mode;
    bool won;
    double seconds, diameter_m;
    int stars; // these two are of MODE_SCORED alone
    double score;
} Best;

typedef struct {
    const char *id, *name, *name_ja;
    int count;
} Collected;

typedef struct {
    Arena texts;
    Path path;         // empty where the file must be left as it is
    const char *level; // the last that was chosen, or NULL
    int preferences[PREFERENCE_COUNT];
    LIST(Best) bests;
    LIST(Collected) collection;
    bool has_hat[HAT_COUNT];
    int wearing; // a hat, counted from 1; or 0
    bool changed;
} SaveFile;

// Never fails. A damaged file is set aside, and one from a later version is left alone, each with a
// warning. With no folder, nothing is kept.
void save_file_open(SaveFile *save_file, const char *data_folder);

// Where anything has changed. Another thread writes it, and tries again after a failure.
void save_file_save(SaveFile *save_file);
void save_file_close(SaveFile *save_file);

// These give NULL for none.
const Best *save_file_best(const SaveFile *save_file, const char *level, ClockMode mode);
const Collected *save_file_collected(const SaveFile *save_file, const char *id);

// A win beats a loss, a quicker win a slower one, and a bigger loss a smaller. Returns whether it
// is the new best. In MODE_SCORED, it is stars and then the score that count.
bool save_file_note_result(SaveFile *save_file, Best result, MissionType scored_as);

// Returns whether it is the first of its kind.
bool save_file_collect(SaveFile *save_file, Collected more);

const char *collected_name(const Collected *collected, Language language);
