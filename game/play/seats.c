#include "play/seats.h"

#include "play/tips.h"
#include "sim/round.h"
#include "sim/sticking.h"

#include <string.h>
#include <strings.h>

static const double LOST_S = 1;
static const double GIVE_WAY_S =
    10; // outlasts a 5 s break in the Wi-Fi, and joining again after it

static bool is_active(const HostPhone *phone, double within_s) {
    return phone->input.sequence > 0 && phone->silent_s < within_s;
}

static const HostPhone *choose_steerer(Seats *seats) {
    const HostPhone *holder = NULL, *waiting = NULL;
    for (const HostPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        if (phone->id == seats->steerer)
            holder = phone;
        else if (!waiting && is_active(phone, LOST_S))
            waiting = phone;
    }
    if (waiting && !(holder && is_active(holder, GIVE_WAY_S))) {
        holder = waiting;
        seats->handset = (Handset){0};
    }
    seats->steerer = holder ? holder->id : 0;
    return holder;
}

void seats_read(Seats *seats, Session *session, double elapsed_s) {
    seats->phone_count = host_phones(seats->host, seats->phones);
    const HostPhone *phone = choose_steerer(seats);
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
    else if (confirmed && session->phase == PHASE_RESULT)
        session_choose(session, CHOICE_AGAIN);
}

static WirePhase wire_phase(const Session *session) {
    static const WirePhase PHASES[] = {[PHASE_TITLE] = WIRE_PHASE_TITLE,
                                       [PHASE_COUNTDOWN] = WIRE_PHASE_COUNTDOWN,
                                       [PHASE_PLAYING] = WIRE_PHASE_PLAYING,
                                       [PHASE_PAUSED] = WIRE_PHASE_PAUSED,
                                       [PHASE_RESULT] = WIRE_PHASE_TIME_UP};
    return session->runner.sim->outcome == OUTCOME_WON ? WIRE_PHASE_WON : PHASES[session->phase];
}

// A long name is cut between two characters, never inside one.
static int fitting_length(const char *name, size_t room) {
    size_t length = strnlen(name, room);
    while (length > 0 && (name[length] & 0xc0) == 0x80)
        length--;
    return (int)length;
}

static void set_message(WireStatus *status, const char *lead, const char *name, const char *tail) {
    int length = fitting_length(name, sizeof status->message - 1 - strlen(lead) - strlen(tail));
    snprintf(status->message, sizeof status->message, "%s%.*s%s", lead, length, name, tail);
}

// "ja", "ja-JP" or a locale's "ja_JP", but not "jam".
static bool reads_japanese(const HostPhone *phone) {
    return strcspn(phone->language, "-_.") == 2 && strncasecmp(phone->language, "ja", 2) == 0;
}

static const char *name_of(const Kind *kind, bool in_japanese) {
    return in_japanese && kind->name_ja ? kind->name_ja : kind->name;
}

static WireCoaching coaching_of(const Session *session, bool in_japanese) {
    const Sim *sim = session->runner.sim;
    Tips tips = tips_of(session);
    WireCoaching coaching = {.hints_off = !session->runner.hints,
                             .offers_restart = tips.offers_restart,
                             .teaches_roll = tips.teaches_roll,
                             .teaches_look = tips.teaches_look};
    if (tips.hint) {
        HintLine line =
            hint_line(tips.hint, sim->level, in_japanese ? LANGUAGE_JAPANESE : LANGUAGE_ENGLISH);
        snprintf(coaching.hint, sizeof coaching.hint, "%.*s",
                 fitting_length(line.text, sizeof coaching.hint - 1), line.text);
    }
    if (tips.near_miss) {
        const char *name = name_of(sim_kind_of(sim, tips.near_miss->prop), in_japanese);
        coaching.near_miss_m = (float)tips_size_needed_m(tips.near_miss->needed_m);
        snprintf(coaching.near_miss_name, sizeof coaching.near_miss_name, "%.*s",
                 fitting_length(name, sizeof coaching.near_miss_name - 1), name);
    }
    return coaching;
}

static void tell_news(WireStatus *status, const Session *session, bool in_japanese) {
    const Sim *sim = session->runner.sim;
    const News *news = &session->news;
    bool unlocked = news_shows_unlocked(news);
    if (session->phase != PHASE_PLAYING || !(unlocked || news_shows_pickup(news)))
        return;
    const Kind *kind =
        unlocked ? &sim->level->kinds.items[news->unlocked] : sim_kind_of(sim, news->pickup);
    const char *name = name_of(kind, in_japanese);
    if (!unlocked)
        set_message(status, "", name, "");
    else if (in_japanese)
        set_message(status, "", name, "も巻きこめる！");
    else
        set_message(status, "Now in reach: ", kind->plural, "");
}

static WireStatus status_of(const Session *session, const HostPhone *phone) {
    const Sim *sim = session->runner.sim;
    const Ball *ball = &sim->balls[0];
    vec2s move = steering_move(&session->steering);
    WireStatus status = {
        .phase = wire_phase(session),
        .counts_down = sim->rules.seconds > 0,
        .seconds = (float)(session->phase == PHASE_COUNTDOWN ? session_countdown_s(session)
                                                             : session_clock_s(session)),
        .diameter_m = (float)ball->diameter_m,
        .progress = round_progress(sim, ball),
        .picked = (uint32_t)ball->picked_count,
        .move = {move.x, move.y},
        .coaching = coaching_of(session, reads_japanese(phone)),
    };
    tell_news(&status, session, reads_japanese(phone));
    return status;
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
    for (const HostPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        WireStatus status = status_of(session, phone);
        status.steering = !seats->steerer || phone->id == seats->steerer;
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
