#include "play/seats.h"

#include "play/mode.h"
#include "play/places.h"
#include "play/status.h"
#include "sim/outcome.h"
#include "sim/sticking.h"

static const double LOST_S = 1;

static const double SEAT_KEPT_S = 60; // as long as the host holds any other

bool seats_is_live(const ServerPhone *phone) {
    return phone->input.sequence > 0 && phone->silent_s < LOST_S;
}

const ServerPhone *seats_find(const Seats *seats, PhoneId id) {
    for (int i = 0; i < seats->phone_count; i++) {
        if (seats->phones[i].id == id)
            return &seats->phones[i];
    }
    return NULL;
}

// With every phone silent, each ball waits for its own: there is nobody to make way for.
static bool anyone_is_there(const Seats *seats, const Session *session) {
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (session->players[place].is_held &&
            session->players[place].holder.device != DEVICE_PHONE)
            return true;
    }
    for (int i = 0; i < seats->phone_count; i++) {
        if (seats_is_live(&seats->phones[i]))
            return true;
    }
    return false;
}

void seats_count_absence(Seats *seats, const Session *session, double elapsed_s) {
    bool counts = session->phase != PHASE_PAUSED && !session_shows_lobby(session);
    bool is_deserted = places_are_shared(session) && !anyone_is_there(seats, session);
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const ServerPhone *phone = seats_find(seats, seats->steerers[place]);
        seats->absent_s[place] =
            phone ? fmin(seats->absent_s[place] + (counts && !is_deserted ? elapsed_s : 0),
                         phone->silent_s)
                  : 0;
    }
    for (const ServerPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        int place = seats_place_of(seats, phone->id);
        server_set_care(
            seats->server, phone->id,
            (ServerCare){.kept = place != NO_PLACE && seats->absent_s[place] < SEAT_KEPT_S});
    }
}

int seats_place_of(const Seats *seats, PhoneId id) {
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (seats->steerers[place] == id)
            return place;
    }
    return NO_PLACE;
}

static void obey_buttons(const PhoneInput *phone_input, Session *session, bool is_there) {
    if (phone_input_pressed(phone_input, WIRE_BUTTON_MENU))
        session_act(session, ACTION_LOBBY);
    if (session_shows_lobby(session)) {
        for (int row = 0; row < WIRE_MOST_ROWS; row++) {
            if (phone_input_pressed(phone_input, WIRE_BUTTON_FIRST_ROW + row) &&
                !session_ignores_taps(session))
                lobby_choose(session->lobby, row, 1);
        }
        // A remote that knows no menu can still get out of it.
        if (phone_input_pressed(phone_input, WIRE_BUTTON_CONFIRM))
            session->lobby->page = LOBBY_SHUT;
        else
            return;
    }
    if (phone_input_pressed(phone_input, WIRE_BUTTON_PAUSE))
        session_act(session, ACTION_PAUSE);
    if (phone_input_pressed(phone_input, WIRE_BUTTON_HINTS))
        session_act(session, ACTION_HINTS);
    if (phone_input_pressed(phone_input, WIRE_BUTTON_RESTART))
        session_act(session, ACTION_RESTART);
    bool confirmed = phone_input_pressed(phone_input, WIRE_BUTTON_CONFIRM);
    if (session->phase == PHASE_TITLE && (places_are_shared(session) ? confirmed : is_there))
        session_choose(session, CHOICE_PLAY);
    else if (confirmed && session->phase == PHASE_PAUSED)
        session_choose(session, CHOICE_RESUME);
    else if (confirmed && session->phase == PHASE_RESULT && !session->mode->runs_itself)
        session_choose(session, CHOICE_AGAIN);
}

static void steer(Seats *seats, Session *session, int place, PhoneId id, double elapsed_s) {
    const ServerPhone *phone = seats_find(seats, id);
    Player *player = &session->players[place];
    PhoneInput *phone_input = &seats->phone_inputs[place];
    if (!phone || id != seats->steerers[place])
        *phone_input = (PhoneInput){0};
    seats->steerers[place] = phone ? id : 0;
    player->wants_countdown = phone && seats_is_live(phone);
    if (!phone) {
        steering_offer(&player->steering, DEVICE_PHONE, (Intent){0});
        return;
    }
    player->phone_tilts = phone->input.has_accel;
    PhoneInputTiming timing = {phone->silent_s, (float)elapsed_s,
                               session->phase == PHASE_COUNTDOWN || player->settling_s > 0};
    steering_offer(&player->steering, DEVICE_PHONE,
                   phone_input_read(phone_input, &phone->input, timing));
    obey_buttons(phone_input, session, player->wants_countdown);
}

void seats_read(Seats *seats, Session *session, double elapsed_s) {
    session_age_list(session, elapsed_s);
    seats->phone_count = server_phones(seats->server, seats->phones);
    PhoneId steerers[SIM_MAX_BALLS] = {0};
    session->mode->seat_phones(session, seats, elapsed_s, steerers);

    bool any_lost = false, any_there = false;
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        const Player *player = &session->players[place];
        steer(seats, session, place, steerers[place], elapsed_s);
        bool is_lost = seats->steerers[place] && !player->wants_countdown;
        any_lost |= is_lost;
        any_there |= player->is_held && !is_lost;
    }
    seats->steerer_lost = any_lost && !any_there;
}

// A sweep of many pickups in one frame is felt as the strongest of them.
static void send_events(const Seats *seats, const Session *session, int place) {
    const Sim *sim = session->round.sim;
    float strengths[WIRE_EVENT_WON + 1] = {0};
    LIST_EACH (event, session->events) {
        strengths[WIRE_EVENT_WON] +=
            event->type == EVENT_WON && sim_is_won_by(sim, &sim->balls[place]);
        if (event->ball != place)
            continue;
        if (event->type == EVENT_STICK) {
            double share = sim_kind_of(sim, event->prop)->volume_m3 /
                           sticking_limit_m3(sim->rules, sim->balls[place].volume_m3);
            strengths[WIRE_EVENT_PICKUP] = fmaxf(strengths[WIRE_EVENT_PICKUP], (float)cbrt(share));
        }
        strengths[WIRE_EVENT_BUMP] +=
            event->type == EVENT_BUMP || event->type == EVENT_LAND ? event->strength : 0;
        strengths[WIRE_EVENT_BUMP] += event->type == EVENT_TACKLED || event->type == EVENT_CAUGHT ||
                                      event->type == EVENT_OPENED || event->type == EVENT_LOST;
        strengths[WIRE_EVENT_MILESTONE] +=
            event->type == EVENT_MILESTONE || event->type == EVENT_ALTAR ||
            event->type == EVENT_GIFT || event->type == EVENT_GOAL || event->type == EVENT_POWER;
    }
    for (int type = 0; type < COUNT_OF(strengths); type++) {
        if (strengths[type] > 0)
            server_send_event(seats->server, seats->steerers[place],
                              (WireEvent){(WireEventType)type, fminf(strengths[type], 1)});
    }
}

// Watchers are told of the first ball that is on show.
void seats_tell(const Seats *seats, const Session *session) {
    int shown[SIM_MAX_BALLS];
    places_on_show(session, shown);
    WireStatus watched[I18N_COUNT];
    for (Language i = 0; i < I18N_COUNT; i++) {
        watched[i] = status_of(session, shown[0], i);
        watched[i].steering = !seats->steerers[0] && session->mode->is_solo;
        watched[i].player = 0;
        // A watcher is shown nothing that speaks to the player.
        watched[i].headline[0] = watched[i].summary[0] = watched[i].speech[0] = '\0';
    }
    for (const ServerPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        int place = seats_place_of(seats, phone->id);
        if (place == NO_PLACE) {
            server_set_status(seats->server, phone->id, &watched[i18n_language(phone->language)]);
            continue;
        }
        WireStatus status = status_of(session, place, i18n_language(phone->language));
        status.steering = true;
        server_set_status(seats->server, phone->id, &status);
        send_events(seats, session, place);
    }
}
