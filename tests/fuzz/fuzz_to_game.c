// Whatever phones may send, through the host's table and on to the simulation's Input. The bytes
// are a list of steps: a byte that says who does what, a length, and that many bytes of messages.
#include "fuzz.h"
#include "play/input/phone_input.h"
#include "protocol/discovery.h"
#include "server/phones.h"

#include <math.h>
#include <string.h>

// The fuzzer cannot find it: it is compared inside OpenSSL.
static const char CODE[] = "NOT-IN-THE-CORPUS-4821";
enum { CALLER_COUNT = 4 };
enum { STEP_SEND, STEP_SEND_AGAIN, STEP_JOIN, STEP_PLAY_A_FRAME };

typedef struct {
    Phones *phones;
    Caller callers[CALLER_COUNT];
    bool gave_code[CALLER_COUNT];
    PhoneInput phone_input;
    WireBytes scratch, answer;
} Trial;

static void hear(Trial *trial, int who, WireReader reader) {
    trial->answer.count = 0;
    if (!phones_receive(trial->phones, &trial->callers[who], &reader, &trial->answer)) {
        trial->callers[who].seat = (Seat){0};
        trial->gave_code[who] = false;
    }
}

static void join(Trial *trial, int who) {
    WireMessage hello = {WIRE_HELLO, .hello = {WIRE_VERSION, WIRE_VERSION, {{0}}, "", ""}};
    memcpy(hello.hello.code, CODE, sizeof CODE);
    trial->scratch.count = 0;
    wire_write(&trial->scratch, &hello);
    trial->gave_code[who] = true;
    hear(trial, who, (WireReader){trial->scratch.items, (size_t)trial->scratch.count});
}

static void play_a_frame(Trial *trial, int picture_size) {
    ServerPhone phones[SERVER_MAX_PHONES];
    int count = phones_snapshot(trial->phones, phones);
    for (const ServerPhone *phone = phones; phone < phones + count; phone++) {
        MUST(strnlen(phone->language, sizeof phone->language) < sizeof phone->language);
        PhoneInputTiming timing = {.elapsed_s = 1 / 60.f, .settling = picture_size == 0};
        Intent intent = phone_input_read(&trial->phone_input, &phone->input, timing);
        MUST(fabsf(intent.move.x) <= 1.001f && fabsf(intent.move.y) <= 1.001f);
        MUST(isfinite(intent.look_deg.x) && isfinite(intent.look_deg.y));
        static uint8_t png[256];
        PictureOrder order;
        if (phones_order_picture(trial->phones, phone->id, &order)) {
            MUST(order.view.width && order.view.height && throttle_quality(order.rung).scale > 0);
            phones_deliver_picture(trial->phones, &order, &(WireBytes){png, picture_size, 0});
        }
    }
    for (int who = 0; who < CALLER_COUNT; who++) {
        trial->answer.count = 0;
        phones_take_mail(trial->phones, &trial->callers[who], MAIL_ALL & ~MAIL_FAREWELL,
                         &trial->answer);
        MUST(trial->gave_code[who] || !trial->answer.count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint32_t nonce;
    MUST(!discovery_read_query(bytes, size, &nonce) || size >= DISCOVERY_QUERY_SIZE);

    JoinCode join_code = {0};
    memcpy(join_code.code, CODE, sizeof CODE);
    Trial trial = {.phones = phones_create(&join_code, 1, (Tap){0}),
                   .callers = {{WAY_ENET_RELIABLE, .address = 1},
                               {WAY_TCP, .address = 2},
                               {WAY_REQUEST, .address = 3},
                               {WAY_WEBSOCKET, .address = 3}}};
    for (size_t at = 0; at + 2 <= size;) {
        int who = bytes[at] % CALLER_COUNT, step = bytes[at] / CALLER_COUNT % 4,
            length = bytes[at + 1];
        at += 2;
        if (step == STEP_JOIN) {
            join(&trial, who);
        } else if (step == STEP_PLAY_A_FRAME) {
            play_a_frame(&trial, length);
        } else {
            WireReader reader = {bytes + at,
                                 (size_t)length < size - at ? (size_t)length : size - at};
            hear(&trial, who, reader);
            at += reader.size;
        }
        MUST(trial.gave_code[who] || !trial.callers[who].seat.visit);
    }
    play_a_frame(&trial, 1);
    phones_destroy(trial.phones);
    LIST_FREE(trial.scratch);
    LIST_FREE(trial.answer);
    return 0;
}
