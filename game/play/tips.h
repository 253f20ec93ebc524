// What the coach has to show at this moment. The window and every phone go by it, so they agree.
#pragma once

#include "i18n/i18n.h"
#include "play/session.h"

// All zeros while hints are off, or no round is being played.
typedef struct {
    const Hint *hint;
    bool shows_way;
    bool offers_restart;
    const NearMiss *near_miss;
    float near_miss_age_s;
    bool teaches_roll, teaches_look;
} Tips;

Tips tips_of(const Session *session, int place);

// What the player is holding, for the lesson's pictures.
Hands tips_hands(const Session *session, int place);

// Words on a rival, an altar, a drawing, a power-up or the goal, while they are fresh; otherwise
// NULL.
const char *tips_incident(const Session *session, int place, Language language);
