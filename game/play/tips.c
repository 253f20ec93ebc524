#include "play/tips.h"

#include "play/mode.h"
#include "play/places.h"
#include "sim/missions.h"

static const float NEAR_MISS_S = 2;

Tips tips_of(const Session *session, int place) {
    const Round *round = &session->round;
    const Coach *coach = &round->coaches[place];
    Tips tips = {0};
    bool has_player = session_has_player(session);
    if (!round->hints || !coach->left || session->phase != PHASE_PLAYING ||
        session_is_showing_off(session))
        return tips;
    if (coach->hinting) {
        tips.hint = &coach->hint;
        tips.shows_way = coach->hint.reason != HINT_NOTHING && coach->hint.reason != HINT_GATE &&
                         coach->guide.has_route;
        tips.offers_restart = coach->hint.reason == HINT_NOTHING && has_player &&
                              !round->sim->goal_tick && session->mode->is_solo;
    }
    const NearMiss *miss = &coach->near_miss;
    tips.near_miss_age_s = (float)(round->sim->tick - miss->tick) / SIM_TICK_HZ;
    if (miss->prop != NO_PROP && !missions_hide_size(round->sim) &&
        tips.near_miss_age_s < NEAR_MISS_S && round->sim->balls[place].diameter_m < miss->needed_m)
        tips.near_miss = miss;
    tips.teaches_roll = has_player && lesson_teaches_roll(&session->players[place].lesson);
    tips.teaches_look = has_player && lesson_teaches_look(&session->players[place].lesson);
    return tips;
}

Hands tips_hands(const Session *session, int place) {
    const Player *player = &session->players[place];
    const Steering *steering = &player->steering;
    Device device = steering->claimed         ? steering->owner
                    : player->wants_countdown ? DEVICE_PHONE
                                              : player->last_pressed;
    if (device == DEVICE_PHONE)
        return player->phone_tilts ? HANDS_TILT : HANDS_STICK;
    return device == DEVICE_PAD ? HANDS_PAD : HANDS_KEYS;
}

const char *tips_incident(const Session *session, int place, Language language) {
    static const char *const ELEMENTS[ELEMENT_COUNT] = {"Plain again", "Fire burns hedges",
                                                        "Ice freezes water", "Earth smashes walls",
                                                        "Air rides the wind"};
    static const char *const POWERS[POWER_COUNT] = {"",
                                                    "Magnet!",
                                                    "Sprint!",
                                                    "Now you see what you need",
                                                    "The clock has stopped!",
                                                    "A present for the beetle!"};
    const Sim *sim = session->round.sim;
    const Ball *ball = &sim->balls[place];
    const News *news = &session->players[place].news;
    if (ball->rivalry.captor)
        return i18n_text("Rolled up! Dash to shake free", language);
    if (session_is_flying(session))
        return i18n_text("Roll and look to fly. Pause brings the buttons back", language);
    if (sim->resting_ticks > SIM_TICK_HZ / 2)
        return i18n_text("Is this your answer? Roll on if not", language);
    if (!news_shows_incident(news))
        return NULL;
    if (news->incident.type == EVENT_GOAL)
        return i18n_text("Goal! Keep rolling!", language);
    if (news->incident.type == EVENT_POWER)
        return i18n_text(POWERS[sim_kind_of(sim, news->incident.prop)->power], language);
    return i18n_text(news->incident.type == EVENT_TACKLED ? "Tackled!"
                     : news->incident.type == EVENT_GIFT  ? "A drawing from the queue!"
                                                          : ELEMENTS[ball->element],
                     language);
}
