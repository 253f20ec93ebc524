#include "server/arrivals.h"

#include "platform/clock.h"
#include "platform/threads.h"
#include "protocol/codec.h"

enum { MAX_VISITORS = 32 };

typedef struct {
    uint32_t address;
    ArrivalStage stage;
    bool past_warning;
    double heard_s;
} ArrivingPhone;

struct Arrivals {
    Lock lock;
    Tap onward;
    ArrivingPhone visitors[MAX_VISITORS];
    const ArrivingPhone *latest;
};

Arrivals *arrivals_create(Tap onward) {
    Arrivals *arrivals = memory_zeroed(1, sizeof *arrivals);
    arrivals->onward = onward;
    arrivals->latest = arrivals->visitors;
    return arrivals;
}

void arrivals_destroy(Arrivals *arrivals) {
    if (arrivals)
        lock_destroy(&arrivals->lock);
    free(arrivals);
}

// A new address takes the place of the one that has been silent longest.
static ArrivingPhone *lock_visitor(Arrivals *arrivals, uint32_t address) {
    lock_take(&arrivals->lock);
    ArrivingPhone *quietest = arrivals->visitors;
    for (ArrivingPhone *each = quietest; each < arrivals->visitors + MAX_VISITORS; each++) {
        if (each->address == address)
            return each;
        if (each->heard_s < quietest->heard_s)
            quietest = each;
    }
    *quietest = (ArrivingPhone){.address = address};
    return quietest;
}

static void step(Arrivals *arrivals, ArrivingPhone *visitor, ArrivalStage stage) {
    visitor->stage = stage;
    visitor->heard_s = clock_seconds();
    arrivals->latest = visitor;
}

// ARRIVAL_NONE where the message is no step.
static ArrivalStage stage_after(const WireMessage *message, const TappedBytes *overheard,
                                ArrivalStage before) {
    static const ArrivalStage REFUSED[] = {[WIRE_REFUSAL_WRONG_CODE] = ARRIVAL_WRONG_CODE,
                                           [WIRE_REFUSAL_TOO_MANY_GUESSES] = ARRIVAL_WRONG_CODE,
                                           [WIRE_REFUSAL_FULL] = ARRIVAL_GAME_FULL,
                                           [WIRE_REFUSAL_VERSION] = ARRIVAL_WRONG_VERSION};
    if (!overheard->from_phone) {
        if (message->type == WIRE_REFUSAL && message->refusal.reason < COUNT_OF(REFUSED))
            return REFUSED[message->refusal.reason];
        return message->type == WIRE_WELCOME ? ARRIVAL_JOINED : ARRIVAL_NONE;
    }
    if (overheard->phone && message->type == WIRE_GOODBYE)
        return ARRIVAL_LEFT;
    bool begins = overheard->phone && message->type == WIRE_INPUT && before == ARRIVAL_JOINED;
    return begins ? ARRIVAL_PLAYING : ARRIVAL_NONE;
}

static void hear(void *context, const TappedBytes *overheard) {
    Arrivals *arrivals = context;
    ArrivingPhone *visitor = lock_visitor(arrivals, overheard->address);
    if (overheard->from_phone)
        visitor->heard_s = clock_seconds();
    WireReader reader = {overheard->bytes, overheard->size};
    for (WireMessage message; wire_read(&reader, &message);) {
        ArrivalStage stage = stage_after(&message, overheard, visitor->stage);
        if (stage != ARRIVAL_NONE)
            step(arrivals, visitor, stage);
    }
    lock_release(&arrivals->lock);
    if (arrivals->onward.hear)
        arrivals->onward.hear(arrivals->onward.context, overheard);
}

Tap arrivals_tap(Arrivals *arrivals) {
    return (Tap){hear, arrivals};
}

void arrivals_note_page(Arrivals *arrivals, uint32_t address, bool secure) {
    ArrivingPhone *visitor = lock_visitor(arrivals, address);
    visitor->past_warning = secure;
    step(arrivals, visitor, ARRIVAL_OPENED_PAGE);
    lock_release(&arrivals->lock);
}

// Browsers open further connections all the time, so only those before the secure page count.
void arrivals_note_secure_connection(Arrivals *arrivals, uint32_t address) {
    ArrivingPhone *visitor = lock_visitor(arrivals, address);
    if (!visitor->past_warning)
        step(arrivals, visitor, ARRIVAL_AT_WARNING);
    lock_release(&arrivals->lock);
}

Arrival arrivals_latest(Arrivals *arrivals) {
    lock_take(&arrivals->lock);
    Arrival arrival = {arrivals->latest->stage, clock_seconds() - arrivals->latest->heard_s};
    lock_release(&arrivals->lock);
    return arrival;
}
