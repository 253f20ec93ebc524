#include "server/phones.h"

#include "platform/clock.h"
#include "platform/threads.h"
#include "server/stream/spectator_frames.h"

#include <stdio.h>
#include <string.h>

struct Phones {
    Lock lock;
    Seating seating;
    SpectatorFrames spectator_frames;
    JoinCode join_code;
    uint16_t https_port;
    Tap tap;
    FaultInjector fault_injector;
    uint32_t newest_visit;
    double
        snapshot_s; // pictures are paced by this: by when a frame began, not by when it was drawn
    WakeUp wake_ups[TRANSPORT_COUNT];
    bool owed_ring[TRANSPORT_COUNT]; // watchers have mail
    bool closed;
};

static const char *const REFUSAL_TEXTS[] = {
    [WIRE_REFUSAL_WRONG_CODE] = "wrong code: use the one on the game's screen",
    [WIRE_REFUSAL_TOO_MANY_GUESSES] = "too many wrong codes: wait a few seconds and try again",
    [WIRE_REFUSAL_FULL] = "the game is full: try again when someone has left",
    [WIRE_REFUSAL_VERSION] = "the game speaks another version of the protocol: update both",
    [WIRE_REFUSAL_NO_SEAT] = "this seat is gone: join again",
};

Phones *phones_create(const JoinCode *join_code, uint16_t https_port, Tap tap) {
    Phones *phones = memory_zeroed(1, sizeof *phones);
    phones->seating.capacity = SERVER_USUAL_SEATS;
    phones->join_code = *join_code;
    phones->https_port = https_port;
    phones->tap = tap;
    return phones;
}

void phones_destroy(Phones *phones) {
    if (!phones)
        return;
    seating_destroy(&phones->seating);
    spectator_frames_destroy(&phones->spectator_frames);
    lock_destroy(&phones->lock);
    free(phones);
}

void phones_set_wake_up(Phones *phones, Transport transport, WakeUp wake_up) {
    phones->wake_ups[transport] = wake_up;
}

void phones_set_fault_injector(Phones *phones, FaultInjector fault_injector) {
    phones->fault_injector = fault_injector;
}

void phones_set_seats(Phones *phones, int seat_count, const ServerSeat *returning,
                      int returning_count) {
    if (seat_count > 0)
        phones->seating.capacity = seat_count < SERVER_MAX_PHONES ? seat_count : SERVER_MAX_PHONES;
    for (int i = 0; i < returning_count; i++) {
        Phone *phone = seating_restore(&phones->seating, &returning[i]);
        if (!phone)
            continue;
        phone->care.kept = true;
        phone->visit =
            (PhoneExchange){.number = ++phones->newest_visit, .transport = TRANSPORT_NONE};
        phone_start_vanished(phone, clock_seconds());
    }
}

static void ring(WakeUp wake_up) {
    if (wake_up.ring)
        wake_up.ring(wake_up.context);
}

// Ringing after unlocking lets the woken thread take the lock at once. All the watchers share one
// ring, at the next snapshot.
static void unlock_and_ring(Phones *phones, const Phone *phone_with_mail) {
    WakeUp wake_up = {0};
    if (phone_with_mail && phone_with_mail->care.watches)
        phones->owed_ring[phone_with_mail->visit.transport] = true;
    else if (phone_with_mail)
        wake_up = phones->wake_ups[phone_with_mail->visit.transport];
    lock_release(&phones->lock);
    ring(wake_up);
}

void phones_close(Phones *phones) {
    lock_take(&phones->lock);
    phones->closed = true;
    lock_release(&phones->lock);
}

static Phone *find_by_seat(Phones *phones, Seat seat) {
    Phone *phone = &phones->seating.slots[seat.slot];
    return !phones->closed && phone->id && phone->visit.number == seat.visit ? phone : NULL;
}

static Seat seat_of(const Phones *phones, const Phone *phone) {
    return (Seat){(int)(phone - phones->seating.slots), phone->visit.number};
}

static Transport transport_of(const Caller *caller) {
    return caller->way >= WAY_REQUEST ? TRANSPORT_BROWSER : TRANSPORT_NATIVE;
}

static TappedBytes overheard_from(Phones *phones, const Caller *caller) {
    const Phone *phone = find_by_seat(phones, caller->seat);
    return (TappedBytes){
        .phone = phone ? phone->id : 0, .address = caller->address, .way = caller->way};
}

static void tell_tap(const Phones *phones, const TappedBytes *overheard) {
    if (phones->tap.hear && overheard->size)
        phones->tap.hear(phones->tap.context, overheard);
}

// For what has been added to `mail` since it held `old_size` bytes. Call it without the lock.
static void send_on(const Phones *phones, TappedBytes outgoing, WireBytes *mail, int old_size) {
    if (mail->count == old_size)
        return;
    outgoing.from_phone = false;
    outgoing.bytes = mail->items + old_size;
    outgoing.size = (size_t)(mail->count - old_size);
    WireBytes replacement = {0};
    if (phones->fault_injector.rewrite && outgoing.way != WAY_ENET_NOTICE &&
        phones->fault_injector.rewrite(phones->fault_injector.context, &outgoing, &replacement)) {
        mail->count = old_size;
        wire_append(mail, replacement.items, (size_t)replacement.count);
        outgoing.bytes = mail->items + old_size;
        outgoing.size = (size_t)replacement.count;
    }
    LIST_FREE(replacement);
    tell_tap(phones, &outgoing);
}

// Returns false, as the connection ends.
static bool turn_away(const Phones *phones, WireRefusalReason reason, WireBytes *answer) {
    WireMessage message = {.type = phones->closed ? WIRE_GOODBYE : WIRE_REFUSAL,
                           .refusal = {.reason = reason}};
    snprintf(message.refusal.text, sizeof message.refusal.text, "%s", REFUSAL_TEXTS[reason]);
    wire_write(answer, &message);
    return false;
}

static bool greet(Phones *phones, Caller *caller, const WireHello *hello, WireBytes *answer) {
    double now_s = clock_seconds();
    if (phones->closed || hello->oldest_version > WIRE_VERSION ||
        hello->newest_version < WIRE_VERSION)
        return turn_away(phones, WIRE_REFUSAL_VERSION, answer);
    Phone *phone = seating_find_token(&phones->seating, &hello->token);
    if (!phone) {
        WireRefusalReason reason;
        if (!join_code_admits(&phones->join_code, hello->code, caller->address, now_s, &reason))
            return turn_away(phones, reason, answer);
        phone = seating_admit(&phones->seating, caller->address, now_s);
        if (!phone)
            return turn_away(phones, WIRE_REFUSAL_FULL, answer);
        phone->input_s = now_s;
        join_code_make_secret(phone->token.bytes, WIRE_TOKEN_SIZE);
    }
    phone->heard_s = now_s;
    phone->address = caller->address;
    phone->visit = (PhoneExchange){.number = ++phones->newest_visit,
                                   .transport = transport_of(caller),
                                   .welcomed_s = now_s,
                                   .acknowledged_frame = phone->newest_frame};
    memcpy(phone->visit.language, hello->language, sizeof hello->language);
    caller->seat = seat_of(phones, phone);

    WireWelcome welcome = {WIRE_VERSION, phone->token, phones->https_port, phone->visit.number};
    wire_write(answer, &(WireMessage){.type = WIRE_WELCOME, .welcome = welcome});
    // A reloaded page carries on from these counters, or the game would see presses in the jump.
    wire_write(answer, &(WireMessage){.type = WIRE_INPUT, .input = phone->input});
    return true;
}

static bool receive(Phones *phones, Caller *caller, const WireMessage *message, WireBytes *answer) {
    if (!caller->seat.visit && message->type == WIRE_HELLO)
        return greet(phones, caller, &message->hello, answer);
    if (!caller->seat.visit && message->type == WIRE_ATTACH) {
        const Phone *owner = seating_find_token(&phones->seating, &message->token);
        if (owner && owner->visit.transport == transport_of(caller) &&
            (!message->visit || message->visit == owner->visit.number))
            caller->seat = seat_of(phones, owner);
    }
    Phone *phone = find_by_seat(phones, caller->seat);
    if (!phone)
        return turn_away(phones, WIRE_REFUSAL_NO_SEAT, answer);
    if (message->type == WIRE_GOODBYE) {
        seating_remove(&phones->seating, phone);
        return false;
    }
    caller->has_acknowledged |= message->type == WIRE_ACK;
    phone_hear(phone, message, clock_seconds());
    return true;
}

// Sets `speaker` to the phone that the messages were from, even where they join or leave.
static bool receive_all(Phones *phones, Caller *caller, WireReader *reader, WireBytes *answer,
                        PhoneId *speaker) {
    bool stays = true;
    WireMessage message;
    lock_take(&phones->lock);
    *speaker = overheard_from(phones, caller).phone;
    while (stays && wire_read(reader, &message)) {
        stays = receive(phones, caller, &message, answer);
        *speaker = *speaker ? *speaker : overheard_from(phones, caller).phone;
    }
    lock_release(&phones->lock);
    return stays;
}

bool phones_receive(Phones *phones, Caller *caller, WireReader *reader, WireBytes *answer) {
    const int old_size = answer->count;
    const FaultInjector *fault_injector = &phones->fault_injector;
    TappedBytes overheard = {0, caller->address, caller->way, true, reader->bytes, reader->size};
    bool intercepted = fault_injector->intercept &&
                       fault_injector->intercept(fault_injector->context, &overheard, answer);
    bool stays = !intercepted && receive_all(phones, caller, reader, answer, &overheard.phone);
    overheard.size -= caller->way == WAY_TCP && !intercepted ? reader->size : 0;
    tell_tap(phones, &overheard);
    // ENet's answers take the reliable channel, whichever one the question took.
    overheard.way = caller->way < WAY_TCP ? WAY_ENET_RELIABLE : caller->way;
    send_on(phones, overheard, answer, old_size);
    return stays;
}

int phones_waiting_mail(Phones *phones, Seat seat) {
    lock_take(&phones->lock);
    const Phone *phone = find_by_seat(phones, seat);
    int mail = phone ? phone->visit.mail : MAIL_FAREWELL;
    lock_release(&phones->lock);
    return mail;
}

uint32_t phones_take_mail(Phones *phones, const Caller *caller, int kinds, WireBytes *mail) {
    uint32_t frame_number = 0;
    const int old_size = mail->count;
    lock_take(&phones->lock);
    Phone *phone = find_by_seat(phones, caller->seat);
    if (phone)
        frame_number = phone_take_mail(phone, kinds, mail);
    else if (kinds & MAIL_FAREWELL)
        turn_away(phones, WIRE_REFUSAL_NO_SEAT, mail);
    TappedBytes outgoing = overheard_from(phones, caller);
    lock_release(&phones->lock);
    send_on(phones, outgoing, mail, old_size);
    return frame_number;
}

void phones_write_notice(Phones *phones, const Caller *caller, uint32_t frame_number,
                         WireBytes *mail) {
    const int old_size = mail->count;
    wire_write(mail, &(WireMessage){.type = WIRE_NOTICE, .frame_number = frame_number});
    lock_take(&phones->lock);
    TappedBytes outgoing = overheard_from(phones, caller);
    lock_release(&phones->lock);
    send_on(phones, outgoing, mail, old_size);
}

void phones_stop_pictures(Phones *phones, Seat seat) {
    lock_take(&phones->lock);
    Phone *phone = find_by_seat(phones, seat);
    if (phone) {
        phone->visit.view = (WireView){0};
        phone->visit.acknowledged_frame = phone->newest_frame;
        phone->visit.mail &= ~MAIL_FRAME;
        memset(phone->visit.throttle.sent, 0, sizeof phone->visit.throttle.sent);
    }
    lock_release(&phones->lock);
}

bool phones_order_picture(Phones *phones, PhoneId id, PictureOrder *order) {
    lock_take(&phones->lock);
    Phone *phone = seating_find_id(&phones->seating, id);
    bool ordered = phone && phone_order_picture(phone, phones->snapshot_s);
    if (ordered)
        *order = (PictureOrder){.seat = seat_of(phones, phone),
                                .view = phone->visit.view,
                                .rung = phone->visit.throttle.rung};
    lock_release(&phones->lock);
    return ordered;
}

void phones_deliver_picture(Phones *phones, const PictureOrder *order, const WireBytes *png) {
    lock_take(&phones->lock);
    Phone *phone = find_by_seat(phones, order->seat);
    bool posted = phone && phone_post_frame(phone, order, png, clock_seconds());
    unlock_and_ring(phones, posted ? phone : NULL);
}

unsigned phones_order_spectator_frames(Phones *phones) {
    lock_take(&phones->lock);
    unsigned shapes =
        spectator_frames_order(&phones->spectator_frames, &phones->seating, phones->snapshot_s);
    lock_release(&phones->lock);
    return shapes;
}

void phones_deliver_spectator_frame(Phones *phones, int shape, const WireBytes *png) {
    lock_take(&phones->lock);
    spectator_frames_keep(&phones->spectator_frames, shape, png, clock_seconds());
    lock_release(&phones->lock);
}

static void describe(const Phones *phones, const Phone *phone, double now_s, ServerPhone *seen) {
    *seen = (ServerPhone){.id = phone->id,
                          .input = phone->input,
                          .silent_s = now_s - phone->input_s,
                          .wants_picture =
                              phone_wants_picture(phone, now_s) ||
                              spectator_frames_are_wanted(&phones->spectator_frames, phone, now_s),
                          .view = phone->visit.view,
                          .token = phone->token,
                          .address = phone->address,
                          .in_browser = phone->visit.transport == TRANSPORT_BROWSER,
                          .unheard_s = now_s - phone->heard_s,
                          .round_trip_s = phone->visit.round_trip_s,
                          .watches = phone->care.watches,
                          .wish = phone->wish};
    memcpy(seen->language, phone->visit.language, sizeof phone->visit.language);
}

int phones_snapshot(Phones *phones, ServerPhone snapshot[SERVER_MAX_PHONES]) {
    int count = 0;
    lock_take(&phones->lock);
    double now_s = phones->snapshot_s = clock_seconds();
    seating_forget_silent(&phones->seating, now_s);
    EACH_SEATED(phone, &phones->seating) {
        describe(phones, phone, now_s, &snapshot[count++]);
    }
    spectator_frames_deal(&phones->spectator_frames, &phones->seating, now_s, phones->owed_ring);
    bool owed_ring[TRANSPORT_COUNT];
    memcpy(owed_ring, phones->owed_ring, sizeof owed_ring);
    memset(phones->owed_ring, 0, sizeof owed_ring);
    lock_release(&phones->lock);
    for (int transport = 0; transport < TRANSPORT_COUNT; transport++) {
        if (owed_ring[transport])
            ring(phones->wake_ups[transport]);
    }
    return count;
}

void phones_set_status(Phones *phones, PhoneId id, const WireStatus *status) {
    lock_take(&phones->lock);
    Phone *phone = seating_find_id(&phones->seating, id);
    bool posted = phone && phone_post_status(phone, status, clock_seconds());
    unlock_and_ring(phones, posted ? phone : NULL);
}

void phones_set_ticket(Phones *phones, PhoneId id, const WireTicket *ticket) {
    lock_take(&phones->lock);
    Phone *phone = seating_find_id(&phones->seating, id);
    bool posted = phone && phone_post_ticket(phone, ticket, clock_seconds());
    unlock_and_ring(phones, posted ? phone : NULL);
}

void phones_set_care(Phones *phones, PhoneId id, ServerCare care) {
    lock_take(&phones->lock);
    Phone *phone = seating_find_id(&phones->seating, id);
    if (phone)
        phone->care = care;
    lock_release(&phones->lock);
}

void phones_add_event(Phones *phones, PhoneId id, WireEvent event) {
    lock_take(&phones->lock);
    Phone *phone = seating_find_id(&phones->seating, id);
    bool posted = phone && phone_post_event(phone, event, clock_seconds());
    unlock_and_ring(phones, posted ? phone : NULL);
}
