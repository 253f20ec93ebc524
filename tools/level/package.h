// A level as one zip, with every file that it uses and that the game does not ship.
// docs/editor.md describes the format.
#pragma once

#include "core/error.h"
#include "platform/paths.h"

enum { PACKAGE_LIMIT_MIB = 256, PACKAGE_MOST_FILES = 1000 };

// Refuses to write over any file but an earlier package.
bool package_export(const char *level, const char *zip, Error *error);

// Into a new folder of the data folder's levels/, and gives the level's path. One that is there
// already is found instead. After a failure, nothing is left.
bool package_install(const char *zip, const char *data_folder, Path *level, Error *error);

// For the others: it unpacks into `folder`, and proves that the level there opens and uses nothing
// outside it. Gives the level's path from the folder.
bool package_unpack(const char *zip, const char *folder, Path *level, Error *error);
