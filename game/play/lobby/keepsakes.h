// What is kept of each best round, beside home.json: its replay, and a picture of its ball.
#pragma once

#include "core/file.h"
#include "play/lobby/save_file.h"

typedef enum { KEEPSAKE_REPLAY, KEEPSAKE_PICTURE } Keepsake;

// Places in a save file's bests.
typedef LIST(int) KeepsakeList;

// Empty where the game keeps nothing.
Path keepsakes_path(const SaveFile *save_file, const Best *best, Keepsake keepsake);

// Another thread writes it.
void keepsakes_keep(const SaveFile *save_file, const Best *best, Keepsake keepsake, FileData data);

// The bests that have one, from the level that was first played last.
void keepsakes_list(const SaveFile *save_file, Keepsake keepsake, KeepsakeList *list);
