// Whatever a game, or something posing as one, may send to a client.
#include "fuzz.h"
#include "protocol/discovery.h"
#include "protocol/picture.h"

#include <math.h>
#include <string.h>

static void check_discovery(const uint8_t *bytes, size_t size) {
    DiscoveryReply reply;
    if (!discovery_read_reply(bytes, size, &reply))
        return;
    MUST(reply.port != 0);
    for (const char *c = reply.name; *c; c++)
        MUST(*c >= ' ' && *c <= '~');
}

// What was read is valid, so writing and reading it again must change nothing more.
static void check_round_trip(const WireMessage *message) {
    WireBytes once = {0}, twice = {0};
    WireMessage again;
    wire_write(&once, message);
    WireReader reader = {once.items, (size_t)once.count};
    MUST(wire_read(&reader, &again) && reader.size == 0);
    wire_write(&twice, &again);
    MUST(once.count == twice.count && memcmp(once.items, twice.items, (size_t)once.count) == 0);
    LIST_FREE(once);
    LIST_FREE(twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    check_discovery(bytes, size);
    Picture picture = {0};
    WireMessage message;
    for (WireReader reader = {bytes, size}; wire_read(&reader, &message);) {
        check_round_trip(&message);
        if (message.type == WIRE_FRAME &&
            picture_decode(&picture, message.frame.png, message.frame.png_size))
            MUST(picture.width <= WIRE_MAX_PICTURE_SIDE && picture.height <= WIRE_MAX_PICTURE_SIDE);
        if (message.type == WIRE_STATUS)
            MUST(message.status.phase <= WIRE_PHASE_TIME_UP &&
                 isfinite(message.status.seconds + message.status.diameter_m +
                          message.status.progress));
        if (message.type == WIRE_TICKET)
            MUST(message.ticket.stage <= WIRE_STAGE_FINISHED &&
                 message.ticket.remark <= WIRE_REMARK_NEWCOMERS_FIRST &&
                 message.ticket.name_verdict <= WIRE_NAME_TAKEN &&
                 isfinite(message.ticket.seconds + message.ticket.result.diameter_m));
        if (message.type == WIRE_EVENT)
            MUST(message.event.type <= WIRE_EVENT_WON && message.event.strength >= 0 &&
                 message.event.strength <= 1);
    }
    picture_destroy(&picture);
    return 0;
}
