#include "play/tips.h"

static const float NEAR_MISS_S = 2;

Tips tips_of(const Session *session) {
    const Runner *runner = &session->runner;
    const Coach *coach = &runner->coach;
    Tips tips = {0};
    bool has_player = session_has_player(session);
    if (!runner->hints || session->phase != PHASE_PLAYING || (session->at_stand && !has_player))
        return tips;
    if (coach->hinting) {
        tips.hint = &coach->hint;
        tips.shows_way = coach->hint.reason != HINT_NOTHING && coach->guide.has_route;
        tips.offers_restart =
            coach->hint.reason == HINT_NOTHING && has_player && !session->at_stand;
    }
    const NearMiss *miss = &coach->near_miss;
    tips.near_miss_age_s = (float)(runner->sim->tick - miss->tick) / SIM_TICK_HZ;
    if (miss->prop != NO_PROP && tips.near_miss_age_s < NEAR_MISS_S &&
        runner->sim->balls[0].diameter_m < miss->needed_m)
        tips.near_miss = miss;
    tips.teaches_roll = has_player && lesson_teaches_roll(&session->lesson);
    tips.teaches_look = has_player && lesson_teaches_look(&session->lesson);
    return tips;
}

Hands tips_hands(const Session *session) {
    const Steering *steering = &session->steering;
    Device device = steering->claimed          ? steering->owner
                    : session->wants_countdown ? DEVICE_PHONE
                                               : session->last_pressed;
    if (device == DEVICE_PHONE)
        return session->phone_tilts ? HANDS_TILT : HANDS_STICK;
    return device == DEVICE_PAD ? HANDS_PAD : HANDS_KEYS;
}

double tips_size_needed_m(double diameter_m) {
    double steps_per_m = diameter_m < 1 ? 1000 : 100;
    return ceil(diameter_m * steps_per_m - 1e-4) / steps_per_m;
}
