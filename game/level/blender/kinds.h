// The kinds that a scene's pieces make. Pieces that are alike in all but their place share one.
#pragma once

#include "level/blender/objects.h"

typedef struct {
    SceneMatches by_name; // each piece, under its own name and its family's
} SceneKinds;

// Defines them in the level's document, and gives each piece its `kind`.
void scene_kinds_write(LevelScene *scene, SceneKinds *kinds);

// Where `name` is an object's, it becomes that object's kind. Otherwise it is left to the catalog.
void scene_kinds_resolve(LevelScene *scene, const SceneKinds *kinds, Node name);

// Adds the kinds of all the props called `name`, whatever their size. Returns whether there are
// any.
bool scene_kinds_add_props_called(const SceneKinds *kinds, const char *name, Node list);
