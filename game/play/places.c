#include "play/places.h"

#include "sim/outcome.h"

static const double SETTLING_S = 2;

bool places_are_shared(const Session *session) {
    return sim_party(session->round.sim) != PARTY_NONE;
}

int places_find(const Session *session, Holder holder) {
    if (!places_are_shared(session))
        return 0;
    // A stand's keyboard and gamepads are one visitor.
    if (session->at_stand && holder.device != DEVICE_PHONE)
        holder = (Holder){DEVICE_KEYS, 0};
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
    phrases_fit(player->name, sizeof player->name, name);
    round_seat(&session->round, place, true);
}

// A ball that waits for a person comes before a bot's, or a new one.
static int free_place(const Session *session) {
    int found = NO_PLACE;
    for (int place = SIM_MAX_BALLS - 1; place >= 0; place--) {
        if (session->players[place].is_held)
            continue;
        if (session->round.is_seated[place])
            return place;
        found = place;
    }
    return found;
}

int places_claim(Session *session, Holder holder) {
    int place = places_find(session, holder);
    if (place != NO_PLACE || session->at_stand || !session_has_player(session) ||
        session->phase == PHASE_RESULT)
        return place;
    place = free_place(session);
    if (place != NO_PLACE)
        places_assign(session, place, holder, "");
    return place;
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
        if (round->sim->balls[place].present &&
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
