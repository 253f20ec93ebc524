// What a level asks for, beyond its goal. docs/missions.md describes the keys.
#pragma once

#include "core/memory.h"

#define MISSION_NAMES "size race most biggest exact few avoid"

typedef enum {
    MISSION_NONE,
    MISSION_SIZE,
    MISSION_RACE,
    MISSION_MOST,
    MISSION_BIGGEST,
    MISSION_EXACT,
    MISSION_FEW,
    MISSION_AVOID
} MissionType;

typedef struct {
    MissionType type;
    const char *family; // what players call it, in English
    LIST(int) kinds;    // of the family, that have props
    int count;          // most: the pass mark. few: the pickups allowed
    double least_m3;    // biggest: the pass mark
    double within;      // exact: the error that passes, as a share of the goal
    double rival_pace;  // race: that of the bot in the second ball; 0 for none
    double stars[2];    // the scores for two and for three; zeros for the usual ones
} Mission;

// NULL for MISSION_NONE.
const char *mission_name(MissionType type);
