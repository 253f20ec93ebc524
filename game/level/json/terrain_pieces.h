// Adds a level's terrain to its scenery: one piece that collides, and patches that are drawn.
#pragma once

#include "level/json/catalog.h"

// Does nothing where no file has one.
bool terrain_pieces_add(Catalog *catalog, const BaseChain *base_chain);
// Has the kinds that are placed so far rise and fall with the hills that this file adds.
void terrain_pieces_lift(Catalog *catalog, Node definition);
