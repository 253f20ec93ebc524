// What each custom property means: the objects that may have it, and where it goes in the level.
#pragma once

#include "level/blender/objects.h"

// The part of the level's document that a property is written into.
typedef enum {
    TARGET_ROLE,  // none: it says what the object is for
    TARGET_SHAPE, // none: it says how to read an area
    TARGET_KIND,
    TARGET_ENTRY, // the object's own: a placement, a scatter rule, the ball, or the whole level
} PropertyTarget;

// Reads every object's properties, and gives it the role that they or its name ask for.
void scene_properties_read(LevelScene *scene);

// Once roles are settled.
void scene_properties_warn_of_misplaced(const LevelScene *scene);

void scene_properties_write(const SceneObject *object, PropertyTarget target, Node into);
