// Turns the entries of "scenery", "props" and "groups" into the level's placements.
#pragma once

#include "level/json/catalog.h"

typedef struct Expander Expander;

Expander *placement_begin(Catalog *catalog, const BaseChain *base_chain);
// The scenery and then the props of one file.
void placement_read(Expander *expander, Node root);
// Gives each placement that has no colour yet the next of its kind's tints.
void placement_deal_tints(Level *level);
// Deals the tints, checks the groups that were never placed, and frees the expander.
void placement_finish(Expander *expander, const BaseChain *base_chain);
