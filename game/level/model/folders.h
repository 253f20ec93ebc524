// Where the files that a model or a level names may come from. A level from a stranger must not be
// able to stream any picture on the disk to phones.
#pragma once

#include "platform/paths.h"

#include <stdbool.h>

enum { FOLDERS_MOST = 3 };

// Starts zeroed. The shipped assets are always allowed, and searched last.
typedef struct {
    Path real[FOLDERS_MOST];
    int count;
} Folders;

typedef enum { FOLDERS_FOUND, FOLDERS_MISSING, FOLDERS_OUTSIDE } FoldersAnswer;

// Allows the folder and all below it. One that does not exist is passed over.
void folders_allow(Folders *folders, const char *folder);

// Finds a regular file from a path as any system saves it: with backslashes, percent signs, another
// letter case, or folders that only its author's machine has. `real` has its links resolved; where
// nothing is found, it is where to put the file.
FoldersAnswer folders_find(const Folders *folders, const char *typed, Path *real);

bool folders_is_shipped(const char *real);
