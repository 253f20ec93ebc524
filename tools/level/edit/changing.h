// Edits of what is selected. Each is one step to undo, and fails with the reason in `refusal`.
#pragma once

#include "edit/editing.h"

// Things grow and turn about the pivot, and are then moved.
typedef struct {
    vec3s pivot, by;
    float turn_rad, scale;
    bool leaves_ground; // otherwise each keeps its height above the ground under it
} Motion;

// One that changes nothing yet, about the foot of the selection's middle.
Motion changing_motion(Editing *editing);
vec3s changing_moved(const Motion *motion, vec3s point);
bool changing_move(Editing *editing, Motion motion, bool amends);

// Gives a base's thing an entry in "changes", which is not yet committed. Others are returned as
// they are.
Item changing_adopt(Editing *editing, Item item);

// The copies are put beside the originals, and selected.
bool changing_copy(Editing *editing);
bool changing_delete(Editing *editing);
// A colour of the palette, or "#rrggbb".
bool changing_recolour(Editing *editing, const char *color);
// Of each selected entry of the level's own. `section` may be NULL, and a NULL value removes.
bool changing_set(Editing *editing, const char *section, const char *key, const char *value);

// Whether each copy of an entry's pattern can be written as an entry by itself.
bool changing_can_break_apart(Editing *editing, Item item);
bool changing_break_apart(Editing *editing);

// Removes the props that stand within a convex outline and are smaller than it.
bool changing_erase(Editing *editing, const vec2s *corners, int count);
