#include "link_test.h"
#include "protocol/codec.h"

#include <string.h>

#define TOKEN 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define ZERO 0, 0, 0, 0
#define QUARTER 0x3e, 0x80, 0, 0
#define HALF 0x3f, 0, 0, 0
#define ONE 0x3f, 0x80, 0, 0
#define MINUS_ONE 0xbf, 0x80, 0, 0
#define BYTES(...)                                                                                 \
    { (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}) }

static void assert_written_as(const WireMessage *message, WireReader expected) {
    WireBytes bytes = {0};
    wire_write(&bytes, message);
    assert_int_equal(bytes.count, expected.size);
    assert_memory_equal(bytes.items, expected.bytes, expected.size);
    LIST_FREE(bytes);
}

static void every_message_has_its_documented_bytes(void **state) {
    (void)state;
    const struct {
        WireMessage message;
        WireReader bytes;
    } cases[] = {
        {{WIRE_HELLO, .hello = {1, 2, {{TOKEN}}, "AB", "ja"}},
         BYTES(1, 0, 0, 0, 24, 1, 2, TOKEN, 2, 'A', 'B', 2, 'j', 'a')},
        {{WIRE_WELCOME, .welcome = {1, {{TOKEN}}, 47472, 258}},
         BYTES(2, 0, 0, 0, 23, 1, TOKEN, 0xb9, 0x70, 0, 0, 1, 2)},
        {{WIRE_REFUSAL, .refusal = {WIRE_REFUSAL_FULL, "no"}},
         BYTES(3, 0, 0, 0, 4, 2, 2, 'n', 'o')},
        {{WIRE_ATTACH, .token = {{TOKEN}}, .visit = 3}, BYTES(4, 0, 0, 0, 20, TOKEN, 0, 0, 0, 3)},
        {{.type = WIRE_GOODBYE}, BYTES(5, ZERO)},
        {{WIRE_INPUT, .input = {0x01020304,
                                true,
                                {0, -1, 0.5f},
                                true,
                                {1, 0.25f},
                                true,
                                9,
                                {0.25f, 0.5f},
                                {1, 0},
                                {1, 2, 3, 4, 5, 6, 7, 8}}},
         BYTES(6, 0, 0, 0, 53, 1, 2, 3, 4, 1, ZERO, MINUS_ONE, HALF, 1, ONE, QUARTER, 1, 9, QUARTER,
               HALF, ONE, ZERO, 8, 1, 2, 3, 4, 5, 6, 7, 8)},
        {{WIRE_VIEW, .view = {640, 360, 30}}, BYTES(7, 0, 0, 0, 5, 2, 0x80, 1, 0x68, 30)},
        {{WIRE_FRAME, .frame = {258, 7, 3, (const uint8_t *)"PNG"}},
         BYTES(8, 0, 0, 0, 15, 0, 0, 1, 2, 0, 0, 0, 7, 0, 0, 0, 3, 'P', 'N', 'G')},
        {{WIRE_NOTICE, .frame_number = 258}, BYTES(9, 0, 0, 0, 4, 0, 0, 1, 2)},
        {{WIRE_ACK, .frame_number = 0xfffffffe}, BYTES(10, 0, 0, 0, 4, 255, 255, 255, 254)},
        {{WIRE_STATUS, .status = {WIRE_PHASE_PAUSED,
                                  true,
                                  false,
                                  1,
                                  0.25f,
                                  0.5f,
                                  12,
                                  {-1, 0},
                                  "é",
                                  {true, false, false, true, 0.5f, "A", "BC"},
                                  true,
                                  2,
                                  {false, true, 1, "T", {{"L", "D", "P"}}, 1, {{"l", "d", "p"}}},
                                  true,
                                  "G",
                                  "H",
                                  "S",
                                  "V"}},
         BYTES(11, 0, 0, 0, 72, 3, 1, 0, ONE, QUARTER, HALF, 0, 0, 0, 12, MINUS_ONE, ZERO, 2, 0xc3,
               0xa9, 1, 0, 0, 1, HALF, 1, 'A', 2, 'B', 'C', 1, 2, 0, 1, 1, 'T', 1, 1, 'L', 1, 'D',
               1, 'P', 1, 1, 'l', 1, 'd', 1, 'p', 1, 1, 'G', 1, 'H', 1, 'S', 1, 'V')},
        {{WIRE_EVENT, .event = {WIRE_EVENT_BUMP, 0.5f}}, BYTES(12, 0, 0, 0, 5, 1, HALF)},
        {{.type = WIRE_ALIVE}, BYTES(13, ZERO)},
        {{WIRE_TICKET, .ticket = {WIRE_STAGE_CALLED,
                                  WIRE_REMARK_QUEUE_FULL,
                                  true,
                                  false,
                                  258,
                                  0.5f,
                                  0x01020304,
                                  WIRE_NAME_BLOCKED,
                                  "A",
                                  {515, true, 0.25f, 12, 260, 261, "B", "C\nD", "W", "S"},
                                  true,
                                  WIRE_DRAWING_HELD,
                                  true}},
         BYTES(14, 0, 0, 0, 55, 2, 4, 1, 0, 1, 2, HALF, 1, 2, 3, 4, 3, 1, 'A', 0, 0, 2, 3, 1,
               QUARTER, 0, 0, 0, 12, 1, 4, 1, 5, 1, 'B', 3, 'C', '\n', 'D', 1, 4, 1, 0, 0, 1, 4, 0,
               0, 1, 5, 1, 'W', 1, 'S')},
        {{WIRE_WISH, .wish = {258, WIRE_WISH_RENAME, "é", {0x010203, 2, {{4, 5}, {6, 7}}}}},
         BYTES(15, 0, 0, 0, 17, 0, 0, 1, 2, 4, 2, 0xc3, 0xa9, 0, 1, 2, 3, 2, 4, 5, 6, 7)},
    };
    assert_int_equal(COUNT_OF(cases), WIRE_WISH);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_written_as(&cases[i].message, cases[i].bytes);
        WireReader reader = cases[i].bytes;
        WireMessage read;
        assert_true(wire_read(&reader, &read));
        assert_int_equal(reader.size, 0);
        assert_written_as(&read, cases[i].bytes);

        for (size_t size = 0; size < cases[i].bytes.size; size++) {
            WireReader partial = {cases[i].bytes.bytes, size};
            assert_false(wire_read(&partial, &read));
            assert_int_equal(partial.size, size);
        }
    }
}

static void what_a_later_version_adds_is_passed_over(void **state) {
    (void)state;
    WireReader reader =
        BYTES(200, 0, 0, 0, 2, 7, 7,                  // an unknown type
              12, 0, 0, 0, 5, 99, ONE,                // an unknown event
              10, 0, 0, 0, 2, 1, 1,                   // a field cut short
              10, 0, 0, 0, 6, 0, 0, 0, 5, 0xaa, 0xbb, // trailing fields
              6, 0, 0, 0, 55, 0, 0, 0, 1, 0, ZERO, ZERO, ZERO, 0, ZERO, ZERO, 0, 0, ZERO, ZERO,
              ZERO, ZERO, 10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10); // more buttons
    WireMessage message;
    assert_true(wire_read(&reader, &message));
    assert_int_equal(message.type, WIRE_ACK);
    assert_int_equal(message.frame_number, 5);
    assert_true(wire_read(&reader, &message));
    assert_int_equal(message.input.presses[WIRE_BUTTON_VIEW], 6);
    assert_int_equal(reader.size, 0);
}

// Each ends where docs/protocol.md says that it may.
static void a_short_status_or_ticket_is_whole(void **state) {
    (void)state;
    WireMessage message;
    WireReader status =
        BYTES(WIRE_STATUS, 0, 0, 0, 30, 2, 0, 0, ZERO, ONE, ZERO, ZERO, ZERO, ZERO, 2, 'h', 'i');
    assert_true(wire_read(&status, &message));
    assert_string_equal(message.status.message, "hi");
    assert_string_equal(message.status.coaching.hint, "");
    WireReader ticket = BYTES(WIRE_TICKET, 0, 0, 0, 35, 1, 0, 0, 0, 0, 7, ZERO, ZERO, 0, 0, ZERO, 0,
                              ZERO, ZERO, ZERO, 0, 0);
    assert_true(wire_read(&ticket, &message));
    assert_int_equal(message.ticket.place, 7);
}

static void lengths_that_lie_are_not_followed(void **state) {
    (void)state;
    WireMessage message;
    WireReader huge = BYTES(8, 255, 255, 255, 255, 1, 2, 3);
    assert_false(wire_read(&huge, &message));
    WireReader png_past_the_end = BYTES(8, 0, 0, 0, 13, ZERO, ZERO, 255, 255, 255, 255, 'P');
    assert_false(wire_read(&png_past_the_end, &message));

    uint8_t long_text[WIRE_HEADER_SIZE + 2 + 250] = {WIRE_REFUSAL, 0, 0, 0, 252, 0, 250};
    memset(long_text + WIRE_HEADER_SIZE + 2, 'x', 250);
    assert_true(wire_read(&(WireReader){long_text, sizeof long_text}, &message));
    assert_int_equal(strlen(message.refusal.text), sizeof message.refusal.text - 1);
}

static void a_status_is_read_finite_and_in_range(void **state) {
    (void)state;
    WireReader reader =
        BYTES(11, 0, 0, 0, 60, 77, 9, 0, 0x7f, 0xc0, 0, 0, MINUS_ONE, 0x42, 0, 0, 0, ZERO, 0x7f,
              0x80, 0, 0, ONE, 0, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO);
    WireMessage message;
    assert_true(wire_read(&reader, &message));
    const WireStatus *status = &message.status;
    assert_int_equal(status->phase, WIRE_PHASE_PLAYING);
    assert_true(status->steering);
    assert_true(status->seconds == 0 && status->diameter_m == 0 && status->progress == 1);
    assert_true(status->move[0] == 0 && status->move[1] == 0);

    assert_true(!status->coaching.hints_off && status->coaching.hint[0] == 0);
}

static void a_later_ticket_reads_as_the_nearest_known(void **state) {
    (void)state;
    WireReader reader =
        BYTES(14, 0, 0, 0, 37, 77, 77, 0, 0, 0, 0, 0x7f, 0xc0, 0, 0, ZERO, 77, 0, ZERO, 0,
              MINUS_ONE, ZERO, ZERO, 0, 0, 0, 0, 15, 0, 0, 0, 6, 0, 0, 0, 9, 77, 0);
    WireMessage message;
    assert_true(wire_read(&reader, &message));
    assert_int_equal(message.ticket.stage, WIRE_STAGE_WAITING);
    assert_int_equal(message.ticket.remark, WIRE_REMARK_NONE);
    assert_int_equal(message.ticket.name_verdict, WIRE_NAME_BLOCKED);
    assert_true(message.ticket.seconds == 0 && message.ticket.result.diameter_m == 0);
    // A stand must still count it, or the phone would repeat it for ever.
    assert_true(wire_read(&reader, &message));
    assert_int_equal(message.wish.number, 9);
    assert_int_equal(message.wish.kind, 77);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_has_its_documented_bytes),
        cmocka_unit_test(what_a_later_version_adds_is_passed_over),
        cmocka_unit_test(a_short_status_or_ticket_is_whole),
        cmocka_unit_test(lengths_that_lie_are_not_followed),
        cmocka_unit_test(a_status_is_read_finite_and_in_range),
        cmocka_unit_test(a_later_ticket_reads_as_the_nearest_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
