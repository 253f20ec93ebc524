// Rounds for a store, and what it then shows.
#pragma once

#include "platform/paths.h"
#include "stand/scores/store.h"

#include <sqlite3.h>

enum { SCORING_DAY = 20261225 };

// A round on "room" whose time ran out at that size.
PlayedRound scoring_round(const char *name, double diameter_m);
uint32_t scoring_add(Store *store, const char *name, double diameter_m);
// With a replay and a photo that are each `size` bytes of the name's first letter.
uint32_t scoring_add_files(Store *store, const char *name, double diameter_m, size_t size);

// The names, with a space between. Valid until the next call.
const char *scoring_names(Store *store, ScoreQuery query);
#define assert_board(store, names) assert_string_equal(scoring_names(store, (ScoreQuery){0}), names)

Path scoring_file(Path folder);

// Another program's connection to the folder's database, after it has run `statements`.
sqlite3 *scoring_visit(Path folder, const char *statements);

// Opens a store, and gives its own connection too, for a test to watch or to limit.
Store *scoring_open_watched(Path folder, int cap_mib, sqlite3 **db);
