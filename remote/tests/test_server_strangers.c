// What a caller can get without the code, and with another phone's seat in sight.
#include "link_test.h"
#include "server/phones.h"

typedef struct {
    Phones *phones;
    WireBytes answer;
    Caller owner; // has a seat, input 5, and a frame and an event waiting
    WireToken token;
} Table;

static bool say(Table *table, Caller *caller, WireMessage message) {
    WireBytes bytes = {0};
    wire_write(&bytes, &message);
    table->answer.count = 0;
    bool stays = phones_receive(table->phones, caller,
                                &(WireReader){bytes.items, (size_t)bytes.count}, &table->answer);
    LIST_FREE(bytes);
    return stays;
}

static WireMessage first_answer(const Table *table) {
    WireMessage message;
    assert_true(
        wire_read(&(WireReader){table->answer.items, (size_t)table->answer.count}, &message));
    return message;
}

static WireToken join(Table *table, Caller *caller) {
    assert_true(
        say(table, caller, (WireMessage){WIRE_HELLO, .hello = {1, 1, {{0}}, "ROLL42", ""}}));
    return first_answer(table).welcome.token;
}

static int seat_the_owner(void **state) {
    Table *table = *state = memory_zeroed(1, sizeof *table);
    table->phones = phones_create(&(JoinCode){.code = "ROLL42"}, 1, (Tap){0});
    table->owner = (Caller){WAY_REQUEST, .address = 1};
    table->token = join(table, &table->owner);
    say(table, &table->owner, (WireMessage){WIRE_INPUT, .input = {.sequence = 5}});
    say(table, &table->owner, (WireMessage){WIRE_VIEW, .view = {64, 36, 0}});
    PictureOrder order;
    assert_true(phones_order_picture(table->phones, 1, &order));
    phones_deliver_picture(table->phones, &order, &(WireBytes){(uint8_t[]){1}, 1, 1});
    phones_add_event(table->phones, 1, (WireEvent){WIRE_EVENT_WON, 1});
    return 0;
}

static int clear_the_table(void **state) {
    Table *table = *state;
    phones_destroy(table->phones);
    LIST_FREE(table->answer);
    free(table);
    return 0;
}

static void assert_gets_no_mail(Table *table, const Caller *caller) {
    table->answer.count = 0;
    phones_take_mail(table->phones, caller, MAIL_ALL & ~MAIL_FAREWELL, &table->answer);
    assert_int_equal(table->answer.count, 0);
}

static void assert_owner_is_untouched(Table *table, int phone_count) {
    ServerPhone phones[SERVER_MAX_PHONES];
    assert_int_equal(phones_snapshot(table->phones, phones), phone_count);
    assert_int_equal(phones[0].input.sequence, 5);
    assert_int_equal(phones_waiting_mail(table->phones, table->owner.seat),
                     MAIL_FRAME | MAIL_EVENTS);
}

static void without_the_code_there_is_only_a_refusal(void **state) {
    Table *table = *state;
    WireToken near_miss = table->token;
    near_miss.bytes[WIRE_TOKEN_SIZE - 1] ^= 1;
    const WireMessage tries[] = {
        {WIRE_INPUT, .input = {.sequence = 9}},
        {WIRE_VIEW, .view = {64, 36, 0}},
        {WIRE_ACK, .frame_number = 1},
        {.type = WIRE_GOODBYE},
        {.type = WIRE_ATTACH},
        {WIRE_ATTACH, .token = near_miss},
        {WIRE_HELLO, .hello = {1, 1, {{0}}, "", ""}},
        {WIRE_HELLO, .hello = {1, 1, near_miss, "ROLL4", ""}},
    };
    for (Way way = 0; way <= WAY_WEBSOCKET; way++) {
        for (int i = 0; i < COUNT_OF(tries); i++) {
            Caller stranger = {way, .address = table->owner.address};
            assert_false(say(table, &stranger, tries[i]));
            assert_int_equal(first_answer(table).type, WIRE_REFUSAL);
            assert_gets_no_mail(table, &stranger);
        }
    }
    assert_owner_is_untouched(table, 1);
}

static void a_second_phone_reaches_only_its_own_seat(void **state) {
    Table *table = *state;
    Caller other = {WAY_REQUEST, .address = table->owner.address};
    WireToken token = join(table, &other);
    assert_memory_not_equal(&token, &table->token, sizeof token);
    assert_true(say(table, &other, (WireMessage){WIRE_INPUT, .input = {.sequence = 9}}));
    assert_true(say(table, &other, (WireMessage){WIRE_VIEW, .view = {0, 0, 0}}));
    assert_gets_no_mail(table, &other);
    assert_owner_is_untouched(table, 2);
    assert_false(say(table, &other, (WireMessage){.type = WIRE_GOODBYE}));
    assert_owner_is_untouched(table, 1);
}

static void a_seat_that_was_left_gives_nothing_of_its_next_holder(void **state) {
    Table *table = *state;
    Caller lingering = table->owner, newcomer = {WAY_REQUEST, .address = 2};
    say(table, &table->owner, (WireMessage){.type = WIRE_GOODBYE});
    join(table, &newcomer);
    assert_int_equal(newcomer.seat.slot, lingering.seat.slot);
    assert_gets_no_mail(table, &newcomer);
    phones_add_event(table->phones, 2, (WireEvent){WIRE_EVENT_WON, 1});
    assert_gets_no_mail(table, &lingering);
    assert_false(say(table, &lingering, (WireMessage){WIRE_INPUT, .input = {.sequence = 9}}));
    assert_false(say(table, &(Caller){.way = WAY_REQUEST},
                     (WireMessage){WIRE_ATTACH, .token = table->token}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(without_the_code_there_is_only_a_refusal, seat_the_owner,
                                        clear_the_table),
        cmocka_unit_test_setup_teardown(a_second_phone_reaches_only_its_own_seat, seat_the_owner,
                                        clear_the_table),
        cmocka_unit_test_setup_teardown(a_seat_that_was_left_gives_nothing_of_its_next_holder,
                                        seat_the_owner, clear_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
