// The shipped levels, in the order of the menu and of a stand's tour.
#pragma once

#include "platform/paths.h"

typedef struct {
    const char *key, *name;
    const char *timed_key; // its version with a clock; its own key for a course, which has one mode
} ShippedLevel;

// The tour is of the first few.
enum { SHIPPED_LEVEL_COUNT = 6, SHIPPED_TOUR_LENGTH = 4 };

extern const ShippedLevel SHIPPED_LEVELS[SHIPPED_LEVEL_COUNT];

// The journey's missions, in order. Each is assets/missions/KEY.json.
typedef struct {
    const char *key, *name;
} ShippedMission;

enum {
    SHIPPED_CHAPTER_COUNT = 5,
    SHIPPED_CHAPTER_LENGTH = 5,
    SHIPPED_MISSION_COUNT = SHIPPED_CHAPTER_COUNT * SHIPPED_CHAPTER_LENGTH
};

extern const ShippedMission SHIPPED_MISSIONS[SHIPPED_MISSION_COUNT];
extern const char *const SHIPPED_CHAPTERS[SHIPPED_CHAPTER_COUNT];

Path shipped_mission_path(int mission);
