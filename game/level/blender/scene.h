// A glTF scene as a level. It is translated to the document that a JSON level is, and read as one,
// so it can say all that JSON can. Messages name its objects. docs/blender.md describes it.
#pragma once

#include "level/blender/objects.h"

// Whether the name ends in .glb or .gltf.
bool scene_is_named(const char *path);

typedef enum {
    SCENE_OF_ONE_THING, // or not a scene at all
    SCENE_OF_A_PLACE,   // it has no marks, but things stand about on a ground
    SCENE_MARKED,       // it has a start, rules, scenery or the like
} SceneSort;

// For tools that take a level or a model. It reads the file, and says nothing of any fault.
SceneSort scene_sort_of(const char *path);

// Fills `document`, which has failed where the scene cannot be read. `has_floor`: a level that is
// based on it brings scenery of its own.
LevelScene *scene_open(Document *document, const char *path, bool has_floor, Error *error);

// Accepts NULL.
void scene_close(LevelScene *scene);
