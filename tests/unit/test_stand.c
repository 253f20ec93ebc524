// A stand's rules, one at a time, to the second.
#include "stand/likeness.h"
#include "stand/stand.h"
#include "testing.h"

#include <arpa/inet.h>
#include <string.h>

static const double STEP_S = 0.25;
static const RoundNews ROLLING = {.left_s = 100}, DROPPED = {.dropped = true},
                       PAUSED = {.paused = true};

static int set_up(void **state) {
    Stand *stand = *state = memory_zeroed(1, sizeof *stand);
    *stand = (Stand){.random = {1}, .round_s = 180, .result_s = 10};
    return 0;
}

static int tear_down(void **state) {
    stand_destroy(*state);
    free(*state);
    return 0;
}

static void pass(Stand *stand, double seconds, RoundNews news) {
    for (int i = 0; i < seconds / STEP_S; i++)
        stand_advance(stand, STEP_S, news);
}

static void wish(Stand *stand, VisitorId id, WireWishKind kind) {
    stand_wish(stand, stand_visitor(stand, id), kind);
    stand_advance(stand, 0, ROLLING);
}

static void join_from(Stand *stand, VisitorId id, uint32_t address) {
    stand_arrive(stand, id, htonl(address), false);
    wish(stand, id, WIRE_WISH_JOIN);
}

static void join(Stand *stand, VisitorId id) {
    join_from(stand, id, 0x0a000000 + id);
}

#define assert_on(stand, wanted_phase, id)                                                         \
    (assert_int_equal((stand)->phase, wanted_phase), assert_int_equal((stand)->current, id))
#define assert_remark(stand, id, wanted) assert_int_equal(stand_visitor(stand, id)->remark, wanted)

static void play_turn(Stand *stand, VisitorId id) {
    assert_on(stand, STAND_CALL, id);
    wish(stand, id, WIRE_WISH_READY);
    stand_finish_round(stand, &(WireResult){.score = id});
    pass(stand, stand->result_s, ROLLING);
}

static void an_unanswered_call_passes_over_once(void **state) {
    Stand *stand = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join(stand, id);
    pass(stand, 14.75, ROLLING);
    assert_on(stand, STAND_CALL, 1);
    pass(stand, 0.25, ROLLING);
    assert_remark(stand, 1, WIRE_REMARK_PASSED_OVER);
    assert_int_equal(stand_place(stand, 1), 1);
    play_turn(stand, 2);
    assert_on(stand, STAND_CALL, 1);
    pass(stand, 15, ROLLING);
    assert_on(stand, STAND_CALL, 3);
    assert_remark(stand, 1, WIRE_REMARK_MISSED);
    assert_int_equal(stand_waiting_count(stand), 0);
}

static void a_lone_visitor_is_not_hurried_until_another_comes(void **state) {
    Stand *stand = *state;
    join(stand, 1);
    pass(stand, 40, ROLLING);
    assert_true(stand_seconds_left(stand) == 0);
    join(stand, 2);
    assert_true(stand_seconds_left(stand) == 5);
    stand_stir(stand, stand_visitor(stand, 1));
    assert_on(stand, STAND_ROUND, 1);
}

static void a_set_up_holds_the_ball_and_then_the_place(void **state) {
    Stand *stand = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join(stand, id);
    wish(stand, 1, WIRE_WISH_SET_UP);
    pass(stand, 89, ROLLING);
    wish(stand, 1, WIRE_WISH_SET_UP); // which buys no more time
    assert_on(stand, STAND_CALL, 1);
    pass(stand, 1, ROLLING);
    assert_remark(stand, 1, WIRE_REMARK_NONE);
    play_turn(stand, 2);
    play_turn(stand, 1);
}

static void a_round_waits_for_a_dropped_phone_or_a_set_up(void **state) {
    Stand *stand = *state;
    join(stand, 1);
    wish(stand, 1, WIRE_WISH_READY);
    join(stand, 2);
    pass(stand, 14.75, DROPPED);
    pass(stand, 1, ROLLING);
    wish(stand, 1, WIRE_WISH_SET_UP);
    pass(stand, 80, DROPPED);
    assert_int_equal(stand->hold, HOLD_SETTING_UP);
    wish(stand, 1, WIRE_WISH_READY);
    pass(stand, 14.75, DROPPED);
    assert_false(stand->must_end);
    pass(stand, 0.25, DROPPED);
    assert_true(stand->must_end && stand->ending == ENDING_DROPPED);
}

static void an_idle_round_ends_whether_paused_or_not(void **state) {
    Stand *stand = *state;
    join(stand, 1);
    wish(stand, 1, WIRE_WISH_READY);
    pass(stand, 29, ROLLING);
    stand_stir(stand, stand_visitor(stand, 1));
    pass(stand, 15, ROLLING);
    assert_true(stand_seconds_left(stand) == 0);
    pass(stand, 14.75, PAUSED);
    assert_true(!stand->must_end && stand_seconds_left(stand) == 0.25);
    pass(stand, 0.25, PAUSED);
    assert_true(stand->must_end && stand->ending == ENDING_IDLE);
}

static void a_second_turn_comes_after_every_first_even_from_a_new_tab(void **state) {
    Stand *stand = *state;
    join(stand, 1);
    join(stand, 2);
    play_turn(stand, 1);
    wish(stand, 1, WIRE_WISH_JOIN);
    join_from(stand, 3, 0x0a000001);
    join(stand, 4);
    assert_remark(stand, 3, WIRE_REMARK_NEWCOMERS_FIRST);
    const VisitorId order[] = {2, 4, 1, 3};
    for (int i = 0; i < COUNT_OF(order); i++)
        play_turn(stand, order[i]);
}

static void places_are_limited_by_address_and_in_all(void **state) {
    Stand *stand = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join_from(stand, id, 0x0a000001);
    assert_remark(stand, 3, WIRE_REMARK_ADDRESS_FULL);
    for (VisitorId id = 4; id <= STAND_MOST_PLACES + 2; id++)
        join_from(stand, id, INADDR_LOOPBACK);
    assert_int_equal(stand_place(stand, STAND_MOST_PLACES + 1), STAND_MOST_PLACES - 1);
    assert_remark(stand, STAND_MOST_PLACES + 2, WIRE_REMARK_QUEUE_FULL);
}

static void the_house_phone_is_someone_new_each_round(void **state) {
    Stand *stand = *state;
    join(stand, 1);
    assert_true(stand_set_house(stand, 1, true));
    wish(stand, 1, WIRE_WISH_JOIN);
    assert_on(stand, STAND_ATTRACT, 0);
    wish(stand, 1, WIRE_WISH_READY);
    assert_on(stand, STAND_ROUND, 1);
    Name first = stand_visitor(stand, 1)->name;
    join(stand, 2);
    stand_finish_round(stand, &(WireResult){.score = 7});
    wish(stand, 1, WIRE_WISH_READY);
    join(stand, 3);
    assert_string_not_equal(stand_visitor(stand, 1)->name.text, first.text);
    assert_int_equal(stand_visitor(stand, 1)->result.score, 0);
    assert_int_equal(stand_place(stand, 1), 2);
}

static void the_operator_skips_and_removes(void **state) {
    Stand *stand = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join(stand, id);
    assert_true(stand_remove(stand, 1) && !stand_remove(stand, 9));
    assert_remark(stand, 1, WIRE_REMARK_REMOVED);
    wish(stand, 2, WIRE_WISH_READY);
    stand_skip(stand);
    assert_true(stand->must_end && stand->ending == ENDING_SKIPPED);
    stand_finish_round(stand, &(WireResult){0});
    stand_skip(stand);
    pass(stand, STEP_S, ROLLING);
    assert_on(stand, STAND_CALL, 3);
}

static void a_size_is_likened_to_something_no_larger(void **state) {
    (void)state;
    assert_string_equal(likeness_of(0.399, false), "As big as a desk globe");
    assert_string_equal(likeness_of(0.4, false), "As big as a beach ball");
    assert_string_equal(likeness_of(3.2, true), "ゾウくらいの大きさ");
    assert_string_equal(likeness_of(1e9, false), "As big as a skyscraper");
}

// Visitor 1 has just played alone, and all the rest are waiting.
static void line_up(Stand *stand, VisitorId last) {
    stand->party_from = 5;
    for (VisitorId id = 1; id <= last; id++)
        join(stand, id);
    play_turn(stand, 1);
}

#define assert_stage(stand, id, wanted) assert_int_equal(stand_visitor(stand, id)->stage, wanted)

static void a_long_queue_plays_four_at_a_time_and_waits_a_quarter_as_long(void **state) {
    Stand *stand = *state;
    line_up(stand, 26);
    double party_wait_s = stand_wait_s(stand, 22);
    stand->party_from = 0;
    assert_in_range(10 * stand_wait_s(stand, 22) / party_wait_s, 33, 40);
    stand->party_from = 5;
    for (VisitorId id = 2; id <= 5; id++) {
        assert_true(stand->phase == STAND_CALL && stand_waiting_count(stand) == 21);
        wish(stand, id, WIRE_WISH_READY);
    }
    assert_on(stand, STAND_ROUND, 2);
    stand_finish_round(stand,
                       (WireResult[]){{.score = 2}, {.score = 3}, {.score = 4}, {.score = 5}});
    for (VisitorId id = 2; id <= 5; id++)
        assert_int_equal(stand_visitor(stand, id)->result.score, id);
}

static void a_party_begins_with_those_who_answer_and_outlasts_those_who_leave(void **state) {
    Stand *stand = *state;
    line_up(stand, 6);
    wish(stand, 3, WIRE_WISH_READY);
    pass(stand, 5.75, ROLLING);
    assert_int_equal(stand->phase, STAND_CALL);
    pass(stand, 0.25, ROLLING);
    assert_on(stand, STAND_ROUND, 3);
    wish(stand, 5, WIRE_WISH_READY);
    assert_ptr_equal(stand_player(stand, 3), stand_visitor(stand, 5));
    stand_depart(stand, 3);
    stand_depart(stand, 4);
    pass(stand, 20, ROLLING);
    assert_on(stand, STAND_ROUND, 5);
    assert_false(stand->must_end);
    assert_remark(stand, 2, WIRE_REMARK_PASSED_OVER);
    wish(stand, 5, WIRE_WISH_LEAVE);
    assert_true(stand->must_end);
}

static void a_party_that_never_answers_is_passed_over(void **state) {
    Stand *stand = *state;
    line_up(stand, 6);
    pass(stand, 15, ROLLING);
    assert_on(stand, STAND_CALL, 6);
    assert_stage(stand, 5, WIRE_STAGE_WAITING);
    assert_remark(stand, 5, WIRE_REMARK_PASSED_OVER);
}

static void do_anything(Stand *stand, Random *random) {
    VisitorId id = 1 + (VisitorId)random_below(random, 12);
    int deed = random_below(random, 40);
    Visitor *visitor = stand_arrive(stand, id, htonl(0x0a000000 + id), false);
    if (deed < 24)
        stand_wish(stand, visitor, deed < 12 ? WIRE_WISH_JOIN : (WireWishKind)(deed % 4));
    else if (deed == 24)
        stand_depart(stand, id);
    else if (deed == 25)
        stand_skip(stand);
    else if (deed < 30)
        stand_stir(stand, visitor);
    if (stand->phase == STAND_ROUND && (stand->must_end || deed == 30))
        stand_finish_round(stand, (WireResult[STAND_PARTY_SIZE]){{0}});
    stand_advance(stand, deed % 3, ROLLING);
}

static void whatever_people_do_everyone_with_the_ball_is_in_the_turn(void **state) {
    Stand *stand = *state;
    stand->party_from = 4;
    Random random = {7};
    int parties = 0;
    for (int step = 0; step < 40000; step++) {
        do_anything(stand, &random);
        int waiting = 0;
        LIST_EACH (visitor, stand->visitors) {
            waiting += visitor->stage == WIRE_STAGE_WAITING;
            if (visitor->stage == WIRE_STAGE_CALLED || visitor->stage == WIRE_STAGE_PLAYING)
                assert_true(stand_has_place_in_turn(stand, visitor->id) &&
                            stand->phase != STAND_RESULT);
        }
        assert_int_equal(stand_waiting_count(stand), waiting);
        assert_true(stand->phase == STAND_ATTRACT ||
                    stand_has_place_in_turn(stand, stand->current));
        parties += stand->is_party && stand->phase == STAND_ROUND;
    }
    assert_true(parties > 1000);
}

static void a_closed_page_keeps_the_next_visitor_no_longer_than_a_call(void **state) {
    Stand *stand = *state;
    join(stand, 1);
    wish(stand, 1, WIRE_WISH_SET_UP);
    join(stand, 2);
    for (int second = 0; second <= 15; second++) {
        assert_on(stand, STAND_CALL, 1);
        stand_note_silence(stand, stand_visitor(stand, 1), second);
        pass(stand, 1, ROLLING);
    }
    play_turn(stand, 2);
    play_turn(stand, 1); // in case it was only at the browser's warning
}

static void a_phone_that_was_locked_through_both_calls_gets_its_place_back(void **state) {
    Stand *stand = *state;
    for (VisitorId id = 1; id <= 4; id++)
        join(stand, id);
    stand_note_silence(stand, stand_visitor(stand, 1), 60);
    pass(stand, 15, ROLLING);
    play_turn(stand, 2);
    pass(stand, 15, ROLLING);
    assert_remark(stand, 1, WIRE_REMARK_MISSED);
    assert_true(stand_keeps(stand, stand_visitor(stand, 1)));
    stand_note_silence(stand, stand_visitor(stand, 1), 0);
    play_turn(stand, 3);
    play_turn(stand, 1);
}

static void places_follow_the_real_order_after_a_missed_party_call(void **state) {
    Stand *stand = *state;
    line_up(stand, 7);
    for (VisitorId id = 3; id <= 5; id++)
        wish(stand, id, WIRE_WISH_READY);
    pass(stand, 26, ROLLING);
    assert_remark(stand, 2, WIRE_REMARK_PASSED_OVER);
    const VisitorId order[] = {6, 2, 7};
    for (int i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(stand_place(stand, order[i]), i + 1);
    stand_finish_round(stand, (WireResult[STAND_PARTY_SIZE]){{0}});
    pass(stand, stand->result_s, ROLLING);
    for (int i = 0; i < COUNT_OF(order); i++)
        play_turn(stand, order[i]);
}

static void a_party_is_called_together_again_after_a_restart(void **state) {
    Stand *stand = *state;
    line_up(stand, 6);
    for (VisitorId id = 2; id <= 5; id++)
        wish(stand, id, WIRE_WISH_READY);
    wish(stand, 6, WIRE_WISH_LEAVE); // so that the queue is too short for a new one
    LIST_FREE(stand->queue);
    *stand = (Stand){
        .visitors = stand->visitors, .past_turns = stand->past_turns, .now_s = stand->now_s};
    stand_resume(stand);
    pass(stand, STEP_S, ROLLING);
    assert_true(stand->is_party);
    for (VisitorId id = 2; id <= 5; id++)
        assert_stage(stand, id, WIRE_STAGE_CALLED);
}

int main(void) {
#define STAND_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        STAND_TEST(a_closed_page_keeps_the_next_visitor_no_longer_than_a_call),
        STAND_TEST(a_phone_that_was_locked_through_both_calls_gets_its_place_back),
        STAND_TEST(places_follow_the_real_order_after_a_missed_party_call),
        STAND_TEST(a_party_is_called_together_again_after_a_restart),
        STAND_TEST(whatever_people_do_everyone_with_the_ball_is_in_the_turn),
        STAND_TEST(a_long_queue_plays_four_at_a_time_and_waits_a_quarter_as_long),
        STAND_TEST(a_party_begins_with_those_who_answer_and_outlasts_those_who_leave),
        STAND_TEST(a_party_that_never_answers_is_passed_over),
        STAND_TEST(an_unanswered_call_passes_over_once),
        STAND_TEST(a_lone_visitor_is_not_hurried_until_another_comes),
        STAND_TEST(a_set_up_holds_the_ball_and_then_the_place),
        STAND_TEST(a_round_waits_for_a_dropped_phone_or_a_set_up),
        STAND_TEST(an_idle_round_ends_whether_paused_or_not),
        STAND_TEST(a_second_turn_comes_after_every_first_even_from_a_new_tab),
        STAND_TEST(places_are_limited_by_address_and_in_all),
        STAND_TEST(the_house_phone_is_someone_new_each_round),
        STAND_TEST(the_operator_skips_and_removes),
        cmocka_unit_test(a_size_is_likened_to_something_no_larger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
