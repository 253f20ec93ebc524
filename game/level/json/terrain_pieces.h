// Adds a level's terrain to its scenery: one piece that collides, and patches that are drawn.
#pragma once

#include "level/json/catalog.h"

// Does nothing where `definition` is absent.
bool terrain_pieces_add(Catalog *catalog, Node definition);
