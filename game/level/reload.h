// Loads a level again whenever one of its files is saved. A thread of its own watches and loads, so
// a slow model holds up no frame. It waits until the files have come to rest, and throws away a
// load during which they changed.
#pragma once

#include "level/level.h"

typedef struct LevelWatch LevelWatch;

// Such as level_load_with.
typedef Level *LevelLoader(const char *name, const LevelExtras *extras, LevelSources *sources,
                           Error *error);

typedef struct {
    LevelLoader *load;
    const char *name;
    LevelExtras extras; // its texts must last as long as the program
} WatchPlan;

typedef struct {
    Level *level; // the caller's; NULL where the save is broken
    Error fault;
} Reload;

// `sources` are those of the load that is in use. Returns NULL, with a warning, on failure.
LevelWatch *level_watch_start(const WatchPlan *plan, const LevelSources *sources);

// It does not wait for a load that is under way. Accepts NULL.
void level_watch_stop(LevelWatch *watch);

// Hands over the newest outcome, if there is one that has not been taken. Accepts NULL.
bool level_watch_take(LevelWatch *watch, Reload *reload);

bool level_watch_is_loading(LevelWatch *watch);

// The same load, on the caller's thread: for the first.
Reload reload_now(const WatchPlan *plan, LevelSources *sources);
