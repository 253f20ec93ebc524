// What `preview` and `view` are pointed at: a level, or kinds.
#pragma once

#include "level/level.h"

// A name with no dot or slash is a shipped level's if there is one, and otherwise a shipped kind's.
// A JSON file with nothing but kinds is no level, and nor is a model with no marks of one.
bool subject_is_level(const char *name);

// A shipped kind, a model, or the kinds that a JSON file defines. It has the form of
// level_load_with, and ignores `extras`.
Level *subject_load_kinds(const char *name, const LevelExtras *extras, LevelSources *sources,
                          Error *error);

// The index of the kind with this id, or -1 with a suggestion in `error`.
int subject_find_kind(const Level *kinds, const char *id, Error *error);
