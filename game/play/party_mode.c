// Up to four balls. Anyone may take a free place, or give one up, at any time.
#include "play/mode.h"

#include "play/places.h"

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

static int place_of(Session *session, Holder holder, bool may_take) {
    int place = places_find(session, holder);
    if (place != NO_PLACE || !may_take || !session_has_player(session) ||
        session->phase == PHASE_RESULT)
        return place;
    place = free_place(session);
    if (place != NO_PLACE)
        places_assign(session, place, holder, "");
    return place;
}

static bool intercept(Session *session, const DeviceEvent *event) {
    int place = places_find(session, event->holder);
    if (event->action == ACTION_UNPLUG && place != NO_PLACE)
        places_release(session, place);
    // A gamepad's first press takes a place, and does not start the party without the others.
    return event->is_press && event->holder.device == DEVICE_PAD && place == NO_PLACE &&
           session->phase == PHASE_TITLE && !session_shows_lobby(session) &&
           place_of(session, event->holder, true) != NO_PLACE;
}

static void seat_phones(Session *session, Seats *seats, double elapsed_s,
                        PhoneId steerers[SIM_MAX_BALLS]) {
    seats_count_absence(seats, session, elapsed_s);
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Player *player = &session->players[place];
        if (!player->is_held || player->holder.device != DEVICE_PHONE)
            continue;
        const ServerPhone *phone = seats_find(seats, player->holder.id);
        // A result stays as it was, whoever has gone.
        if ((phone && seats->absent_s[place] < SEATS_GIVE_WAY_S) || session->phase == PHASE_RESULT)
            steerers[place] = player->holder.id;
        else
            places_release(session, place);
    }
    for (const ServerPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        int place = seats_is_live(phone)
                        ? place_of(session, (Holder){DEVICE_PHONE, phone->id}, true)
                        : NO_PLACE;
        if (place != NO_PLACE)
            steerers[place] = phone->id;
    }
}

// It begins when it is full, or once the others have had a moment to come.
static void gather(Session *session, double elapsed_s) {
    int count = places_held_count(session);
    session->gathered_s = count > 0 ? session->gathered_s + elapsed_s : 0;
    if (count == SIM_MAX_BALLS || session->gathered_s >= SESSION_GATHERING_S)
        session_choose(session, CHOICE_PLAY);
}

const Mode PARTY_MODE = {.keeps_devices_apart = true,
                         .place_of = place_of,
                         .intercept = intercept,
                         .seat_phones = seat_phones,
                         .wait_at_title = gather};
