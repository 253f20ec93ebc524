#include "server/phone.h"

#include <math.h>
#include <string.h>

enum { ROOMY_FRAME_SIZE = 1 << 16 };

static const struct {
    double vanished_s, forgotten_s;
    double default_frames_per_s, max_frames_per_s;
    double status_gap_s;    // between statuses whose numbers merely drift
    double status_repeat_s; // an unchanged one is sent again, as a datagram may be lost
    double least_link_gap;  // the share of the throttle's gap that is kept after a late frame
    double watcher_status_gap_s, ticket_repeat_s;
    double newest_trip_weight;
} TUNING = {.vanished_s = 3,
            .forgotten_s = 60,
            .default_frames_per_s = 30,
            .max_frames_per_s = 60,
            .status_gap_s = 0.06,
            .status_repeat_s = 0.5,
            .least_link_gap = 0.7,
            .watcher_status_gap_s = 0.5,
            .ticket_repeat_s = 0.5,
            .newest_trip_weight = 0.25};

static void note_round_trip(PhoneExchange *visit, uint32_t frame_number, double now_s) {
    double trip_s = now_s - visit->frame_posted_s[frame_number % WIRE_FRAME_WINDOW];
    double weight = visit->round_trip_s ? TUNING.newest_trip_weight : 1;
    visit->round_trip_s += weight * (trip_s - visit->round_trip_s);
}

void phone_hear(Phone *phone, const WireMessage *message, double now_s) {
    phone->heard_s = now_s;
    switch (message->type) {
    case WIRE_ATTACH:
        if (phone->visit.welcomed_s)
            throttle_note_round_trip(&phone->visit.throttle, now_s - phone->visit.welcomed_s);
        phone->visit.welcomed_s = 0;
        break;
    case WIRE_INPUT:
        if (message->input.sequence > phone->input.sequence) {
            phone->input = message->input;
            phone->input_s = now_s;
        }
        break;
    case WIRE_VIEW:
        phone->visit.view = message->view;
        break;
    case WIRE_ACK:
        if (message->frame_number > phone->visit.acknowledged_frame &&
            message->frame_number <= phone->newest_frame) {
            phone->visit.acknowledged_frame = message->frame_number;
            note_round_trip(&phone->visit, message->frame_number, now_s);
            throttle_note_acknowledged(&phone->visit.throttle, message->frame_number, now_s);
        }
        break;
    case WIRE_WISH:
        if (message->wish.number > phone->wish.number)
            phone->wish = message->wish;
        break;
    default:
        break;
    }
}

void phone_start_vanished(Phone *phone, double now_s) {
    phone->heard_s = phone->input_s = now_s - TUNING.vanished_s - 1e-3;
}

bool phone_has_vanished(const Phone *phone, double now_s) {
    return now_s - phone->heard_s > TUNING.vanished_s;
}

bool phone_is_forgotten(const Phone *phone, double now_s) {
    return !phone->care.kept && now_s - phone->heard_s > TUNING.forgotten_s;
}

// One that is still being encoded only counts toward the window. The game asks just after it has
// handed one over, so waiting for that would skip every other frame.
bool phone_has_room_for_picture(const Phone *phone) {
    const PhoneExchange *visit = &phone->visit;
    return visit->view.width && visit->view.height && !(visit->mail & MAIL_FRAME) &&
           phone->newest_frame + visit->pictures_ordered - visit->acknowledged_frame <
               WIRE_FRAME_WINDOW;
}

bool phone_wants_picture(const Phone *phone, double now_s) {
    return !phone->care.watches && phone_has_room_for_picture(phone) &&
           now_s >= phone->visit.picture_due_s;
}

bool phone_order_picture(Phone *phone, double now_s) {
    PhoneExchange *visit = &phone->visit;
    double asked = visit->view.frames_per_s;
    double unasked =
        visit->throttle.has_room ? TUNING.max_frames_per_s : TUNING.default_frames_per_s;
    double gap_s = 1 / (asked ? fmin(asked, TUNING.max_frames_per_s) : unasked);
    double link_gap_s = throttle_gap_s(&visit->throttle);
    // Taking one a little early lets several phones share each read-back of the window.
    if (phone->care.watches || !phone_has_room_for_picture(phone) ||
        now_s < visit->picture_due_s - (link_gap_s > gap_s ? 0 : gap_s / 2))
        return false;
    visit->pictures_ordered++;
    // Counting from when it was due keeps the rate; the floor stops a burst after a stall.
    visit->picture_due_s = fmax(visit->picture_due_s + fmax(gap_s, link_gap_s),
                                now_s + fmax(gap_s / 3, link_gap_s * TUNING.least_link_gap));
    return true;
}

static void post_png(Phone *phone, const WireBytes *png, uint32_t input_sequence, double now_s) {
    // One that was never sent gives up its number.
    phone->newest_frame += !(phone->visit.mail & MAIL_FRAME);
    WireFrame frame = {phone->newest_frame, input_sequence, (uint32_t)png->count, png->items};
    phone->visit.frame_posted_s[frame.number % WIRE_FRAME_WINDOW] = now_s;
    phone->frame.count = 0;
    wire_write(&phone->frame, &(WireMessage){.type = WIRE_FRAME, .frame = frame});
    phone->visit.mail |= MAIL_FRAME;
}

bool phone_post_frame(Phone *phone, const PictureOrder *order, const WireBytes *png, double now_s) {
    phone->visit.pictures_ordered--;
    if (!png)
        return false;
    post_png(phone, png, order->input_sequence, now_s);
    throttle_note_sent(&phone->visit.throttle, (SentFrame){phone->newest_frame, png->count,
                                                           order->rung, now_s, order->usual_scale});
    return true;
}

// The throttle is not told: so small a frame would make any link look slow.
void phone_post_spectator_frame(Phone *phone, const WireBytes *png, double now_s) {
    PhoneExchange *visit = &phone->visit;
    if (phone->frame.capacity > ROOMY_FRAME_SIZE) // since its turn as the player
        LIST_FREE(phone->frame);
    post_png(phone, png, phone->input.sequence, now_s);
    visit->spectator_frame_s = now_s;
    visit->picture_due_s = now_s + (visit->view.frames_per_s ? 1.0 / visit->view.frames_per_s : 0);
}

static bool coaches_alike(const WireCoaching *old, const WireCoaching *new) {
    return old->hints_off == new->hints_off && old->offers_restart == new->offers_restart &&
           old->teaches_roll == new->teaches_roll && old->teaches_look == new->teaches_look &&
           old->near_miss_m ==
               new->near_miss_m &&strncmp(old->near_miss_name, new->near_miss_name,
                                          sizeof old->near_miss_name) == 0 &&
           strncmp(old->hint, new->hint, sizeof old->hint) == 0;
}

static double status_gap_s(const Phone *phone, const WireStatus *new) {
    const WireStatus *old = &phone->status;
    if (old->phase != new->phase || old->steering != new->steering || old->player != new->player ||
        memcmp(&old->menu, &new->menu, sizeof old->menu) != 0)
        return 0;
    if (phone->care.watches)
        return TUNING.watcher_status_gap_s;
    bool same = old->counts_down == new->counts_down && old->seconds == new->seconds &&
                old->diameter_m == new->diameter_m && old->progress == new->progress &&
                old->picked == new->picked && old->move[0] == new->move[0] &&
                old->move[1] == new->move[1] && coaches_alike(&old->coaching, &new->coaching) &&
                strncmp(old->message, new->message, sizeof old->message) == 0;
    return same ? TUNING.status_repeat_s : TUNING.status_gap_s;
}

bool phone_post_status(Phone *phone, const WireStatus *status, double now_s) {
    PhoneExchange *visit = &phone->visit;
    bool already_waiting = visit->mail & MAIL_STATUS;
    if (!already_waiting && now_s - visit->status_posted_s < status_gap_s(phone, status))
        return false;
    phone->status = *status;
    visit->status_posted_s = now_s;
    visit->mail |= MAIL_STATUS;
    return !already_waiting;
}

// The seconds run down all the time, and wait for the next repeat.
static bool tickets_alike(const WireTicket *old, const WireTicket *new) {
    return old->stage == new->stage && old->remark == new->remark && old->house == new->house &&
           old->setting_up == new->setting_up && old->place == new->place &&
           old->has_answered == new->has_answered && old->wish == new->wish &&
           old->drawing == new->drawing && old->name_verdict == new->name_verdict &&
           old->result.score == new->result.score &&
           old->result.rank == new->result.rank &&strncmp(old->name, new->name, sizeof old->name) ==
               0;
}

bool phone_post_ticket(Phone *phone, const WireTicket *ticket, double now_s) {
    PhoneExchange *visit = &phone->visit;
    bool already_waiting = visit->mail & MAIL_TICKET;
    if (!already_waiting && now_s - visit->ticket_posted_s < TUNING.ticket_repeat_s &&
        tickets_alike(&phone->ticket, ticket))
        return false;
    phone->ticket = *ticket;
    visit->ticket_posted_s = now_s;
    visit->mail |= MAIL_TICKET;
    return !already_waiting;
}

bool phone_post_event(Phone *phone, WireEvent event, double now_s) {
    PhoneExchange *visit = &phone->visit;
    if (phone_has_vanished(phone, now_s))
        return false;
    // The oldest goes first, so that a win is not lost behind a streak of pickups.
    if (visit->event_count == PHONE_MAX_EVENTS)
        memmove(visit->events, visit->events + 1, --visit->event_count * sizeof event);
    visit->events[visit->event_count++] = event;
    visit->mail |= MAIL_EVENTS;
    return visit->event_count == 1;
}

uint32_t phone_take_mail(Phone *phone, int kinds, WireBytes *mail) {
    PhoneExchange *visit = &phone->visit;
    int taken = visit->mail & kinds;
    visit->mail &= ~taken;
    if (taken & MAIL_TICKET)
        wire_write(mail, &(WireMessage){.type = WIRE_TICKET, .ticket = phone->ticket});
    if (taken & MAIL_STATUS)
        wire_write(mail, &(WireMessage){.type = WIRE_STATUS, .status = phone->status});
    if (taken & MAIL_EVENTS) {
        for (int i = 0; i < visit->event_count; i++)
            wire_write(mail, &(WireMessage){.type = WIRE_EVENT, .event = visit->events[i]});
        visit->event_count = 0;
    }
    if (!(taken & MAIL_FRAME))
        return 0;
    wire_append(mail, phone->frame.items, (size_t)phone->frame.count);
    return phone->newest_frame;
}
