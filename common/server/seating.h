// The seats, and who gives way when they are all taken. It has no lock and no clock: phones.h
// holds it, and passes the time in.
#pragma once

#include "server/phone.h"

// Starts zeroed, but for `capacity`.
typedef struct {
    int capacity;
    Phone slots[SERVER_MAX_PHONES];
    Phone *seated[SERVER_MAX_PHONES]; // oldest first, which is by id
    int count;
    PhoneId newest_id;
} Seating;

#define EACH_SEATED(phone, seating)                                                                \
    for (Phone * (phone), **at_ = (seating)->seated;                                               \
         at_ < (seating)->seated + (seating)->count && ((phone) = *at_); at_++)

void seating_destroy(Seating *seating);

// Each returns NULL for a phone that has no seat.
Phone *seating_find_id(Seating *seating, PhoneId id);
Phone *seating_find_token(Seating *seating, const WireToken *token);

// A blank seat with a new id, or NULL where nobody gives way. One that is kept never does. Of the
// usual few seats, the phone that vanished longest ago does; where there are more, any phone of
// the address that has most, so that a flood only pushes itself out.
Phone *seating_admit(Seating *seating, uint32_t address, double now_s);
// A blank seat for a phone of an earlier run, or NULL where there is no room or it is there twice.
Phone *seating_restore(Seating *seating, const ServerSeat *seat);

void seating_remove(Seating *seating, Phone *phone);
void seating_forget_silent(Seating *seating, double now_s);
