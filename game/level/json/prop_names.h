// The names of a level's own props. level_find_prop is here too.
#pragma once

#include "core/json/node.h"
#include "level/level.h"

void prop_names_read(Node root, Level *level);
