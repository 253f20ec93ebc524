// A level file and the files that it is based on, each still its own document, so that an error or
// a relative path in one is told against that file.
#pragma once

#include "core/memory.h"
#include "level/blender/scene.h"
#include "level/part.h"
#include "platform/paths.h"

enum { BASE_CHAIN_MOST_BASES = 8 };

typedef struct {
    Node roots[1 + BASE_CHAIN_MOST_BASES]; // the level's own first, then its base, and so on
    LevelScene *scenes[1 + BASE_CHAIN_MOST_BASES]; // NULL for each that is JSON
    int count;
    Document bases[BASE_CHAIN_MOST_BASES];
    Path last_sought; // the deepest base's file, whether it was there or not
} BaseChain;

// Opens a level file of either sort. Returns its scene, or NULL for JSON.
LevelScene *base_chain_open_file(Document *document, const char *path, bool has_floor,
                                 Error *error);

// It must then stay where it is in memory. Close it even where this fails. It takes over `scene`,
// which `root` was made from and which may be NULL.
bool base_chain_open(BaseChain *base_chain, Node root, LevelScene *scene);
// A failure in a base becomes the level's own.
void base_chain_close(BaseChain *base_chain);

// Adds each file that was read or looked for.
void base_chain_list_files(const BaseChain *base_chain, Arena *arena, PathList *files);

// No file has failed.
bool base_chain_ok(const BaseChain *base_chain);

// The key from the nearest file that gives it; absent from the level's own where none does.
Node base_chain_get(const BaseChain *base_chain, const char *key);

// From the deepest base to the level itself, until one of them fails.
#define BASE_CHAIN_EACH(root, base_chain)                                                          \
    for (const Node *(root) = (base_chain)->roots + (base_chain)->count;                           \
         (root) != (base_chain)->roots && base_chain_ok(base_chain) && (root)--;)

// A shipped level's name wins over a file of that name, so that the working folder never matters.
// `file` is where `name` leads as a path.
bool base_chain_locate(const char *name, Path file, Path *found, Error *error);

// The same for a name in a file, which fails at that place where there is no such level.
bool base_chain_locate_named(Node base, Path *found);
