#include "level/shipped.h"

const ShippedLevel SHIPPED_LEVELS[SHIPPED_LEVEL_COUNT] = {{"desk", "The desk", "desk-3min"},
                                                          {"room", "The living room", "room-3min"},
                                                          {"garden", "The garden", "garden-3min"},
                                                          {"town", "The town", "town-3min"},
                                                          {"shrine", "The shrine", "shrine"}};
