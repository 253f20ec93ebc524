// The file that is being edited, and the draft beside it that holds unsaved work through a crash.
#pragma once

#include "core/file.h"
#include "level/file_stamp.h"
#include "platform/paths.h"

typedef struct {
    Path path, draft;
    char *saved;        // the file's text when it was last read or written; a new level's first
    bool exists;        // it did then
    char utf16_mark[3]; // empty for UTF-8
    Stamp stamp;
    bool is_contested; // another program has changed it, and that version has not been taken
} LevelFile;

// `name` is as on the command line, or NULL. A shipped level or a scene gets a level of its own
// that is based on it, and a file that is not there gets a new one. Nothing is written yet.
bool level_file_open(LevelFile *file, const char *name, const char *data_folder, Error *error);
void level_file_close(LevelFile *file);

// The work that a crash left unsaved, or NULL. The caller frees it.
char *level_file_recover(LevelFile *file);
// Removes the draft instead where `text` is what is saved.
bool level_file_keep_draft(const LevelFile *file, const char *text, Error *error);
void level_file_drop_draft(const LevelFile *file);
// The file that has `text`, once its draft has been kept.
const char *level_file_holding(const LevelFile *file, const char *text);

// Sets `is_contested` where another program has changed the file. Returns whether it is new.
bool level_file_check(LevelFile *file);
// Reads that program's version into `saved`.
bool level_file_reread(LevelFile *file, Error *error);
// Refuses a contested file, unless it `overwrites`.
bool level_file_save(LevelFile *file, const char *text, bool overwrites, Error *error);

// A hidden file beside the level's, where its relative paths hold.
Path level_file_beside(const LevelFile *file, const char *purpose);
