// A level file and the files that it is based on, each still its own document, so that an error or
// a relative path in one is told against that file.
#pragma once

#include "base/memory.h"
#include "base/paths.h"
#include "level/scene.h"

enum { LINEAGE_MOST_BASES = 8 };

typedef struct {
    Node roots[1 + LINEAGE_MOST_BASES];         // the level's own first, then its base, and so on
    LevelScene *scenes[1 + LINEAGE_MOST_BASES]; // NULL for each that is JSON
    int count;
    Document bases[LINEAGE_MOST_BASES];
    Path last_sought; // the deepest base's file, whether it was there or not
} Lineage;

// Opens a level file of either sort. Returns its scene, or NULL for JSON.
LevelScene *lineage_open_file(Document *document, const char *path, bool has_floor, Error *error);

// It must then stay where it is in memory. Close it even where this fails. It takes over `scene`,
// which `root` was made from and which may be NULL.
bool lineage_open(Lineage *lineage, Node root, LevelScene *scene);
// A failure in a base becomes the level's own.
void lineage_close(Lineage *lineage);

// No file has failed.
bool lineage_ok(const Lineage *lineage);

// The key from the nearest file that gives it; absent from the level's own where none does.
Node lineage_get(const Lineage *lineage, const char *key);

// From the deepest base to the level itself, until one of them fails.
#define LINEAGE_EACH(root, lineage)                                                                \
    for (const Node *(root) = (lineage)->roots + (lineage)->count;                                 \
         (root) != (lineage)->roots && lineage_ok(lineage) && (root)--;)

// A shipped level's name wins over a file of that name, so that the working folder never matters.
// `file` is where `name` leads as a path.
bool lineage_locate(const char *name, Path file, Path *found, Error *error);
