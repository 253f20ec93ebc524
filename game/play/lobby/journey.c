#include "play/lobby/journey.h"

// One star in each is enough this far. From there on, every other mission takes one more.
enum { GENTLE_MISSIONS = 13 };

int journey_stars(const SaveFile *save_file, int mission) {
    const Best *best = save_file_best(save_file, SHIPPED_MISSIONS[mission].key, MODE_SCORED);
    return best ? best->stars : 0;
}

int journey_stars_in(const SaveFile *save_file, int first, int count) {
    int stars = 0;
    for (int mission = first; mission < first + count; mission++)
        stars += journey_stars(save_file, mission);
    return stars;
}

int journey_stars_missing(const SaveFile *save_file, int mission) {
    int needed = mission + (mission > GENTLE_MISSIONS ? (mission - GENTLE_MISSIONS) / 2 : 0);
    int missing = needed - journey_stars_in(save_file, 0, SHIPPED_MISSION_COUNT);
    return missing > 0 ? missing : 0;
}

int journey_next(const SaveFile *save_file) {
    int next = 0;
    for (int mission = 1;
         mission < SHIPPED_MISSION_COUNT && journey_stars_missing(save_file, mission) == 0;
         mission++)
        next = journey_stars(save_file, mission) < journey_stars(save_file, next) ? mission : next;
    return next;
}
