#include "play/places.h"

#include "core/text.h"
#include "sim/missions.h"
#include "sim/outcome.h"

static const double SETTLING_S = 2;

bool places_are_shared(const Session *session) {
    return session->round.sim->party != PARTY_NONE;
}

int places_find(const Session *session, Holder holder) {
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Player *player = &session->players[place];
        if (player->is_held && player->holder.device == holder.device &&
            player->holder.id == holder.id)
            return place;
    }
    return NO_PLACE;
}

int places_held_count(const Session *session) {
    int count = 0;
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        count += session->players[place].is_held;
    return count;
}

void places_assign(Session *session, int place, Holder holder, const char *name) {
    Player *player = &session->players[place];
    bool is_late = holder.device == DEVICE_PHONE && session->phase == PHASE_PLAYING;
    *player = (Player){.is_held = true,
                       .holder = holder,
                       .settling_s = is_late ? SETTLING_S : 0,
                       .last_pressed = holder.device == DEVICE_PAD ? DEVICE_PAD : DEVICE_KEYS,
                       .news = news_none()};
    text_copy(player->name, sizeof player->name, name);
    round_seat(&session->round, place, true);
}

void places_release(Session *session, int place) {
    session->players[place] = (Player){.news = news_none()};
    if (places_held_count(session) > 0)
        round_seat(&session->round, place, false);
}

int places_on_show(const Session *session, int places[SIM_MAX_BALLS]) {
    const Round *round = &session->round;
    int count = 0;
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (round->sim->balls[place].present && (place == 0 || !missions_have_rival(round->sim)) &&
            (round->is_seated[place] || !session_has_player(session)))
            places[count++] = place;
    }
    if (count == 0)
        places[count++] = (int)(sim_leader(round->sim) - round->sim->balls);
    return count;
}

int places_by_rank(const Sim *sim, int places[SIM_MAX_BALLS]) {
    const Ball *leader = sim_leader(sim);
    int count = 0;
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (!ball->present)
            continue;
        int at = count++;
        for (; at > 0 && &sim->balls[places[at - 1]] != leader &&
               (ball == leader || ball->volume_m3 > sim->balls[places[at - 1]].volume_m3);
             at--)
            places[at] = places[at - 1];
        places[at] = (int)(ball - sim->balls);
    }
    return count;
}
