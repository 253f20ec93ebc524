// Reads "mission" and "stars", once a level's props and its other rules are known.
#pragma once

#include "level/json/catalog.h"

void mission_rules_read(Catalog *catalog, const BaseChain *base_chain);

// Whether these rules have a mission whose family is the goal.
bool mission_rules_set_goal(Node rules);
