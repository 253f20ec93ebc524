// One phone's state and the rules that pace its pictures and status. It has no lock and no clock:
// phones.h holds the table, and passes the time in.
#pragma once

#include "server/phones.h"

enum { PHONE_MAX_EVENTS = 8 };

// What starts afresh with each hello.
typedef struct {
    uint32_t number;
    Transport transport;
    char language[WIRE_MAX_LANGUAGE_SIZE + 1];
    double welcomed_s; // zero once the first ATTACH has timed the round trip
    WireView view;
    Throttle throttle;
    uint32_t acknowledged_frame;
    int pictures_ordered; // and not yet encoded
    double picture_due_s;
    double spectator_frame_s; // when it was last dealt a watcher's picture
    double frame_posted_s[WIRE_FRAME_WINDOW];
    double status_posted_s, ticket_posted_s;
    double round_trip_s; // smoothed, from a frame's posting to its ACK
    WireEvent events[PHONE_MAX_EVENTS];
    int event_count;
    int mail; // MAIL_ bits
} PhoneExchange;

typedef struct {
    PhoneId id; // zero in a free slot
    WireToken token;
    uint32_t address;
    ServerCare care;
    double heard_s; // when any message last came
    WireInput input;
    double input_s;
    WireWish wish;
    WireStatus status;
    WireTicket ticket;
    uint32_t newest_frame;
    WireBytes frame; // its whole message, while MAIL_FRAME waits
    PhoneExchange visit;
} Phone;

// Acts on ATTACH, INPUT, VIEW, ACK and WISH.
void phone_hear(Phone *phone, const WireMessage *message, double now_s);

// Makes it look as if it had just vanished.
void phone_start_vanished(Phone *phone, double now_s);
// It is out of reach, but may come back.
bool phone_has_vanished(const Phone *phone, double now_s);
bool phone_is_forgotten(const Phone *phone, double now_s);

bool phone_has_room_for_picture(const Phone *phone);
// These two are for a picture of its own, which a watcher never gets.
bool phone_wants_picture(const Phone *phone, double now_s);
bool phone_order_picture(Phone *phone, double now_s);

void phone_post_spectator_frame(Phone *phone, const WireBytes *png, double now_s);
// Each returns whether it left new mail.
bool phone_post_frame(Phone *phone, const PictureOrder *order, const WireBytes *png, double now_s);
bool phone_post_status(Phone *phone, const WireStatus *status, double now_s);
bool phone_post_ticket(Phone *phone, const WireTicket *ticket, double now_s);
bool phone_post_event(Phone *phone, WireEvent event, double now_s);

// As phones_take_mail.
uint32_t phone_take_mail(Phone *phone, int kinds, WireBytes *mail);
