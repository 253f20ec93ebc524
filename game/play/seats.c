#include "play/seats.h"

#include "play/status.h"
#include "sim/sticking.h"

static const double LOST_S = 1;
static const double GIVE_WAY_S =
    10; // outlasts a 5 s break in the Wi-Fi, and joining again after it

static bool is_active(const HostPhone *phone, double within_s) {
    return phone->input.sequence > 0 && phone->silent_s < within_s;
}

static const HostPhone *choose_steerer(const Seats *seats) {
    const HostPhone *holder = NULL, *waiting = NULL;
    for (const HostPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        if (phone->id == seats->steerer)
            holder = phone;
        else if (!waiting && is_active(phone, LOST_S))
            waiting = phone;
    }
    return waiting && !(holder && is_active(holder, GIVE_WAY_S)) ? waiting : holder;
}

void seats_look(Seats *seats) {
    seats->phone_count = host_phones(seats->host, seats->phones);
}

const HostPhone *seats_find(const Seats *seats, PhoneId id) {
    for (int i = 0; i < seats->phone_count; i++) {
        if (seats->phones[i].id == id)
            return &seats->phones[i];
    }
    return NULL;
}

void seats_read(Seats *seats, Session *session, double elapsed_s) {
    seats_look(seats);
    seats_steer(seats, session, choose_steerer(seats), elapsed_s);
}

void seats_steer(Seats *seats, Session *session, const HostPhone *phone, double elapsed_s) {
    if (!phone || phone->id != seats->steerer)
        seats->handset = (Handset){0};
    seats->steerer = phone ? phone->id : 0;
    session->wants_countdown = phone && is_active(phone, LOST_S);
    seats->steerer_lost = phone && !session->wants_countdown;
    if (!phone) {
        steering_offer(&session->steering, DEVICE_PHONE, (Intent){0});
        return;
    }
    session->phone_tilts = phone->input.has_accel;
    HandsetTiming timing = {phone->silent_s, (float)elapsed_s, session->phase == PHASE_COUNTDOWN};
    steering_offer(&session->steering, DEVICE_PHONE,
                   handset_read(&seats->handset, &phone->input, timing));

    if (handset_pressed(&seats->handset, WIRE_BUTTON_MENU))
        session_act(session, ACTION_HOME);
    if (session_shows_home(session)) {
        for (int row = 0; row < WIRE_MOST_ROWS; row++) {
            if (handset_pressed(&seats->handset, WIRE_BUTTON_FIRST_ROW + row))
                home_choose(session->home, row, 1);
        }
        // A remote that knows no menu can still get out of it.
        if (handset_pressed(&seats->handset, WIRE_BUTTON_CONFIRM))
            session->home->page = HOME_SHUT;
        else
            return;
    }
    if (handset_pressed(&seats->handset, WIRE_BUTTON_PAUSE))
        session_act(session, ACTION_PAUSE);
    if (handset_pressed(&seats->handset, WIRE_BUTTON_HINTS))
        session_act(session, ACTION_HINTS);
    if (handset_pressed(&seats->handset, WIRE_BUTTON_RESTART))
        session_act(session, ACTION_RESTART);
    bool confirmed = handset_pressed(&seats->handset, WIRE_BUTTON_CONFIRM);
    if (session->phase == PHASE_TITLE && session->wants_countdown)
        session_choose(session, CHOICE_PLAY);
    else if (confirmed && session->phase == PHASE_PAUSED)
        session_choose(session, CHOICE_RESUME);
    else if (confirmed && session->phase == PHASE_RESULT && !session->at_stand)
        session_choose(session, CHOICE_AGAIN);
}

// A sweep of many pickups in one frame is felt as the strongest of them.
static void send_events(const Seats *seats, const Session *session) {
    const Sim *sim = session->runner.sim;
    float strengths[WIRE_EVENT_WON + 1] = {0};
    LIST_EACH (event, session->events) {
        if (event->type == EVENT_STICK) {
            double share = sim_kind_of(sim, event->prop)->volume_m3 /
                           sticking_limit_m3(sim->rules, sim->balls[0].volume_m3);
            strengths[WIRE_EVENT_PICKUP] = fmaxf(strengths[WIRE_EVENT_PICKUP], (float)cbrt(share));
        }
        strengths[WIRE_EVENT_BUMP] += event->type == EVENT_BUMP ? event->strength : 0;
        strengths[WIRE_EVENT_MILESTONE] += event->type == EVENT_MILESTONE;
        strengths[WIRE_EVENT_WON] += event->type == EVENT_WON;
    }
    for (int type = 0; type < COUNT_OF(strengths) && seats->steerer; type++) {
        if (strengths[type] > 0)
            host_send_event(seats->host, seats->steerer,
                            (WireEvent){(WireEventType)type, fminf(strengths[type], 1)});
    }
}

void seats_tell(const Seats *seats, const Session *session) {
    const WireStatus by_language[] = {status_of(session, false), status_of(session, true)};
    for (const HostPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        WireStatus status =
            by_language[home_speaks_japanese(session->home, phrases_is_japanese(phone->language))];
        status.steering = seats->steerer ? phone->id == seats->steerer : !session->at_stand;
        host_set_status(seats->host, phone->id, &status);
    }
    send_events(seats, session);
}

bool seats_want_picture(const Seats *seats) {
    for (int i = 0; i < seats->phone_count; i++) {
        if (seats->phones[i].wants_picture)
            return true;
    }
    return false;
}
