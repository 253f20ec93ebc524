// The levels in the data folder's levels/: single files, and the folders of installed zips.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "platform/disk.h"

// In an installed folder, and in a zip. Its "level" is the path of the level from there.
#define USER_LEVELS_MANIFEST "korokoro-level.json"
enum { USER_LEVELS_MANIFEST_FORMAT = 1 };

typedef struct {
    const char *path; // absolute, with links followed; its results are kept by this
    const char *name, *author;
    DiskEntry read_as;
    bool is_level; // and not a model, or a file of kinds
    bool is_added; // by its path, and not found in the folder
    // The picture that the menu shows, once it has been made of this version of the file.
    bool has_picture, picture_was_tried;
} UserLevel;

// Starts zeroed. Levels keep their numbers and their texts for as long as it lasts.
typedef struct {
    Arena texts;
    LIST(UserLevel) levels;
    LIST(int) listed; // in the order of their files' names
} UserLevels;

Path user_levels_folder(const char *data_folder);

// Reads only the files that are new or have changed. A broken one is listed by its file's name, so
// that its maker can find it.
void user_levels_refresh(UserLevels *levels, const char *data_folder);
// For a level that may be anywhere. It is listed first from then on. Returns its number.
int user_levels_add(UserLevels *levels, const char *path);
void user_levels_destroy(UserLevels *levels);

// Where the picture of a level is kept.
Path user_levels_picture(const UserLevel *level, const char *data_folder);

// Whether a JSON file is a level, and not a file of kinds alone.
bool user_levels_is_level(Node root);
