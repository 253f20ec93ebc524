// The shipped levels, in the order of the menu and of a stand's tour.
#pragma once

typedef struct {
    const char *key, *name;
    const char *timed_key; // its three-minute version; its own key for a course, which has one mode
} ShippedLevel;

// The tour is of the first few.
enum { SHIPPED_LEVEL_COUNT = 5, SHIPPED_TOUR_LENGTH = 4 };

extern const ShippedLevel SHIPPED_LEVELS[SHIPPED_LEVEL_COUNT];
