// The boards as the pages name them. Nothing here holds a path, or the name of a file.
#pragma once

#include "stand/pages/site.h"

// Its level without "+party".
Path boards_level_of(const Board *board);
// The key that always finds it.
Path boards_key(const Board *board);
// The board that the query's `level` names, or with none the one on the screen. A level's own key
// finds the board that was played last. An unknown key gives one with no scores.
Board boards_find(const Call *call);
// As the list `levels`, with the one on the screen first.
void boards_write(const Call *call, JsonWriter *writer);
// "The desk", "Own level"
const char *boards_level_name(const Call *call, const char *level);
