// Sorts a scene's meshes into pieces, each a prop or scenery, guessing where the scene does not
// say.
#pragma once

#include "level/blender/objects.h"

// Afterwards each mesh that is to be seen is in one piece, and has that piece's role.
void scene_pieces_find(LevelScene *scene);

// Whether small things stand apart on a wide, low ground, as the parts of one model seldom do.
bool scene_pieces_make_a_place(LevelScene *scene);

// A box to stand on, where most of the props have no scenery under them; otherwise it is empty.
Bounds scene_pieces_missing_floor(const LevelScene *scene);

// What a scatter's object covers: a mesh's bounds, or an Empty's cube.
Bounds scene_marked_area(const SceneObject *object);
