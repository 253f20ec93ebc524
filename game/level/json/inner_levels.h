// "levels": a level that is placed inside another, by reference. It is read in its own frame and
// with its own names, and then moved into place. Its rules, ball and sky are left out.
#pragma once

#include "level/json/catalog.h"

void inner_levels_add(Catalog *catalog, Node entry);
