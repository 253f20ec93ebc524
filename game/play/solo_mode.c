// One ball. Every device of the computer's steers it, and so does the first phone to send input.
// That phone keeps the ball through a silence, unless another is waiting.
#include "play/mode.h"

static const float STARTING_PUSH = 0.5f;

static int place_of(Session *session, Holder holder, bool may_take) {
    (void)session, (void)holder, (void)may_take;
    return 0;
}

static const ServerPhone *choose_steerer(const Seats *seats) {
    const ServerPhone *holder = NULL, *waiting = NULL;
    for (const ServerPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++) {
        if (phone->id == seats->steerers[0])
            holder = phone;
        else if (!waiting && seats_is_live(phone))
            waiting = phone;
    }
    return waiting && !(holder && seats->absent_s[0] < SEATS_GIVE_WAY_S) ? waiting : holder;
}

static void seat_phones(Session *session, Seats *seats, double elapsed_s,
                        PhoneId steerers[SIM_MAX_BALLS]) {
    seats_count_absence(seats, session, elapsed_s);
    const ServerPhone *steerer = choose_steerer(seats);
    steerers[0] = steerer ? steerer->id : 0;
}

// Once they have been used in the title's menu, the keys that roll are left to that.
static bool push_starts(const Session *session) {
    const Steering *steering = &session->players[0].steering;
    vec2s move = steering_move(steering);
    bool is_for_menu = session->lobby && steering->owner != DEVICE_PHONE && session->has_browsed;
    return glms_vec2_norm(move) > STARTING_PUSH && !is_for_menu;
}

static void wait_at_title(Session *session, double elapsed_s) {
    (void)elapsed_s;
    if (push_starts(session))
        session_choose(session, CHOICE_PLAY);
}

const Mode SOLO_MODE = {.is_solo = true,
                        .place_of = place_of,
                        .seat_phones = seat_phones,
                        .wait_at_title = wait_at_title};
