// Custom properties' values as people type them in Blender, brought to what a JSON level has.
#pragma once

#include "level/blender/objects.h"

typedef enum {
    VALUE_NUMBER, // also typed as text, with a decimal point or comma
    VALUE_SWITCH, // 1 or 0, true or false, yes or no
    VALUE_TEXT,
    VALUE_NAMES,     // text with commas between them
    VALUE_COLORS,    // names, or a colour picker's linear numbers
    VALUE_VECTOR,    // with Z up
    VALUE_DIRECTION, // the same, or the name of an axis
    VALUE_SIZES,     // or counts, along Blender's X, Y and Z
    VALUE_AXIS,      // one of those
    VALUE_TURN,      // degrees about them
    VALUE_JSON,      // an object, or its text
} ValueType;

// A value that makes no sense is copied as it is, for the level's reader to refuse.
void scene_value_convert(LevelScene *scene, const SceneObject *object, ValueType type, Node typed,
                         Node place);

// Writes a rotation as a level's "rotate".
void scene_value_rotation(Node place, versors rotation);
