// The one model of a joined phone, whatever carries its messages: a token, its newest input, its
// window of frames, and the mail that waits for it. Any thread may call; one lock guards it all,
// and is never held across a wait.
#pragma once

#include "protocol/codec.h"
#include "server/join_code.h"
#include "server/server.h"
#include "server/stream/throttle.h"

typedef struct Phones Phones;

typedef enum {
    TRANSPORT_NATIVE,
    TRANSPORT_BROWSER,
    TRANSPORT_NONE, // a seat from an earlier run, until its phone says hello
    TRANSPORT_COUNT
} Transport;

// One visit of a phone. Its next hello starts another, so older connections lose their hold.
typedef struct {
    int slot;
    uint32_t visit; // zero is no seat
} Seat;

// One connection or request, as far as it has got.
typedef struct {
    Way way;
    uint32_t address;
    Seat seat;
    bool has_acknowledged; // so frames do get through this way
} Caller;

// What can wait for a phone, as bits.
enum {
    MAIL_STATUS = 1,
    MAIL_EVENTS = 2,
    MAIL_FRAME = 4,
    MAIL_FAREWELL = 8,
    MAIL_TICKET = 16,
    MAIL_ALL = 31
};

typedef struct {
    Seat seat;
    WireView view;
    int rung; // the throttle's
    uint32_t input_sequence;
    ServerRegion region;
    float usual_scale; // of the picture that was made, for the throttle
} PictureOrder;

// Called from any thread when a transport has mail to send.
typedef struct {
    void (*ring)(void *context);
    void *context;
} WakeUp;

Phones *phones_create(const JoinCode *join_code, uint16_t https_port, Tap tap);
void phones_destroy(Phones *phones);

// Set them before the threads start.
void phones_set_wake_up(Phones *phones, Transport transport, WakeUp wake_up);
void phones_set_fault_injector(Phones *phones, FaultInjector fault_injector);
// As in ServerConfig.
void phones_set_seats(Phones *phones, int seat_count, const ServerSeat *returning,
                      int returning_count);

// From now on every seat has only a farewell waiting, and nobody joins.
void phones_close(Phones *phones);

// For the transports.

// Acts on the reader's whole messages and appends any answer. False means: send the answer, then
// end the connection.
bool phones_receive(Phones *phones, Caller *caller, WireReader *reader, WireBytes *answer);
// MAIL_FAREWELL, alone, for a seat that is gone.
int phones_waiting_mail(Phones *phones, Seat seat);
// Appends the waiting mail of those kinds. Returns the frame's number, or zero for no frame.
uint32_t phones_take_mail(Phones *phones, const Caller *caller, int kinds, WireBytes *mail);
// Appends the notice that follows a frame's last byte.
void phones_write_notice(Phones *phones, const Caller *caller, uint32_t frame_number,
                         WireBytes *mail);
// The way for frames has closed: make none until the phone asks again.
void phones_stop_pictures(Phones *phones, Seat seat);

// For the encoder.

// Succeeds where the phone has room for a picture, and holds that room until it is delivered.
bool phones_order_picture(Phones *phones, PhoneId id, PictureOrder *order);
// A NULL `png` only gives the room back.
void phones_deliver_picture(Phones *phones, const PictureOrder *order, const WireBytes *png);

// The watchers' pictures, as in spectator_frames.h.
enum { SPECTATOR_SHAPES = 3 };
unsigned phones_order_spectator_frames(Phones *phones);
void phones_deliver_spectator_frame(Phones *phones, int shape, const WireBytes *png);

// For the game; see host.h.

int phones_snapshot(Phones *phones, ServerPhone snapshot[SERVER_MAX_PHONES]);
void phones_set_status(Phones *phones, PhoneId id, const WireStatus *status);
void phones_set_ticket(Phones *phones, PhoneId id, const WireTicket *ticket);
void phones_set_care(Phones *phones, PhoneId id, ServerCare care);
void phones_add_event(Phones *phones, PhoneId id, WireEvent event);
