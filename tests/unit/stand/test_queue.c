// A stand's rules, one at a time, to the second.
#include "rules/queue/queue.h"
#include "stand/likeness.h"
#include "testing.h"

#include <arpa/inet.h>
#include <string.h>

static const double STEP_S = 0.25;
static const RoundNews ROLLING = {.left_s = 100}, DROPPED = {.dropped = true},
                       PAUSED = {.paused = true};

static int set_up(void **state) {
    Queue *queue = *state = memory_zeroed(1, sizeof *queue);
    *queue = (Queue){.random = {1}, .round_s = 180, .result_s = 10};
    return 0;
}

static int tear_down(void **state) {
    queue_destroy(*state);
    free(*state);
    return 0;
}

static void pass(Queue *queue, double seconds, RoundNews news) {
    for (int i = 0; i < seconds / STEP_S; i++)
        queue_advance(queue, STEP_S, news);
}

static void wish(Queue *queue, VisitorId id, WireWishKind kind) {
    queue_wish(queue, queue_visitor(queue, id), kind);
    queue_advance(queue, 0, ROLLING);
}

static void join_from(Queue *queue, VisitorId id, uint32_t address) {
    queue_arrive(queue, id, htonl(address), false);
    wish(queue, id, WIRE_WISH_JOIN);
}

static void join(Queue *queue, VisitorId id) {
    join_from(queue, id, 0x0a000000 + id);
}

#define assert_on(queue, wanted_phase, id)                                                         \
    (assert_int_equal((queue)->phase, wanted_phase), assert_int_equal((queue)->current, id))
#define assert_remark(queue, id, wanted) assert_int_equal(queue_visitor(queue, id)->remark, wanted)

static void play_turn(Queue *queue, VisitorId id) {
    assert_on(queue, QUEUE_CALL, id);
    wish(queue, id, WIRE_WISH_READY);
    queue_finish_round(queue, &(WireResult){.score = id});
    pass(queue, queue->result_s, ROLLING);
}

static void an_unanswered_call_passes_over_once(void **state) {
    Queue *queue = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join(queue, id);
    pass(queue, 14.75, ROLLING);
    assert_on(queue, QUEUE_CALL, 1);
    pass(queue, 0.25, ROLLING);
    assert_remark(queue, 1, WIRE_REMARK_PASSED_OVER);
    assert_int_equal(queue_place(queue, 1), 1);
    play_turn(queue, 2);
    assert_on(queue, QUEUE_CALL, 1);
    pass(queue, 15, ROLLING);
    assert_on(queue, QUEUE_CALL, 3);
    assert_remark(queue, 1, WIRE_REMARK_MISSED);
    assert_int_equal(queue_waiting_count(queue), 0);
}

static void a_lone_visitor_is_not_hurried_until_another_comes(void **state) {
    Queue *queue = *state;
    join(queue, 1);
    pass(queue, 40, ROLLING);
    assert_true(queue_seconds_left(queue) == 0);
    join(queue, 2);
    assert_true(queue_seconds_left(queue) == 5);
    queue_stir(queue, queue_visitor(queue, 1));
    assert_on(queue, QUEUE_ROUND, 1);
}

static void a_set_up_holds_the_ball_and_then_the_place(void **state) {
    Queue *queue = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join(queue, id);
    wish(queue, 1, WIRE_WISH_SET_UP);
    pass(queue, 89, ROLLING);
    wish(queue, 1, WIRE_WISH_SET_UP); // which buys no more time
    assert_on(queue, QUEUE_CALL, 1);
    pass(queue, 1, ROLLING);
    assert_remark(queue, 1, WIRE_REMARK_NONE);
    play_turn(queue, 2);
    play_turn(queue, 1);
}

static void a_round_waits_for_a_dropped_phone_or_a_set_up(void **state) {
    Queue *queue = *state;
    join(queue, 1);
    wish(queue, 1, WIRE_WISH_READY);
    join(queue, 2);
    pass(queue, 14.75, DROPPED);
    pass(queue, 1, ROLLING);
    wish(queue, 1, WIRE_WISH_SET_UP);
    pass(queue, 80, DROPPED);
    assert_int_equal(queue->hold, HOLD_SETTING_UP);
    wish(queue, 1, WIRE_WISH_READY);
    pass(queue, 14.75, DROPPED);
    assert_false(queue->must_end);
    pass(queue, 0.25, DROPPED);
    assert_true(queue->must_end && queue->ending == ENDING_DROPPED);
}

static void an_idle_round_ends_whether_paused_or_not(void **state) {
    Queue *queue = *state;
    join(queue, 1);
    wish(queue, 1, WIRE_WISH_READY);
    pass(queue, 29, ROLLING);
    queue_stir(queue, queue_visitor(queue, 1));
    pass(queue, 15, ROLLING);
    assert_true(queue_seconds_left(queue) == 0);
    pass(queue, 14.75, PAUSED);
    assert_true(!queue->must_end && queue_seconds_left(queue) == 0.25);
    pass(queue, 0.25, PAUSED);
    assert_true(queue->must_end && queue->ending == ENDING_IDLE);
}

static void a_second_turn_comes_after_every_first_even_from_a_new_tab(void **state) {
    Queue *queue = *state;
    join(queue, 1);
    join(queue, 2);
    play_turn(queue, 1);
    wish(queue, 1, WIRE_WISH_JOIN);
    join_from(queue, 3, 0x0a000001);
    join(queue, 4);
    assert_remark(queue, 3, WIRE_REMARK_NEWCOMERS_FIRST);
    const VisitorId order[] = {2, 4, 1, 3};
    for (int i = 0; i < COUNT_OF(order); i++)
        play_turn(queue, order[i]);
}

static void places_are_limited_by_address_and_in_all(void **state) {
    Queue *queue = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join_from(queue, id, 0x0a000001);
    assert_remark(queue, 3, WIRE_REMARK_ADDRESS_FULL);
    for (VisitorId id = 4; id <= QUEUE_MOST_PLACES + 2; id++)
        join_from(queue, id, INADDR_LOOPBACK);
    assert_int_equal(queue_place(queue, QUEUE_MOST_PLACES + 1), QUEUE_MOST_PLACES - 1);
    assert_remark(queue, QUEUE_MOST_PLACES + 2, WIRE_REMARK_QUEUE_FULL);
}

static void the_house_phone_is_someone_new_each_round(void **state) {
    Queue *queue = *state;
    join(queue, 1);
    assert_true(queue_set_house(queue, 1, true));
    wish(queue, 1, WIRE_WISH_JOIN);
    assert_on(queue, QUEUE_ATTRACT, 0);
    wish(queue, 1, WIRE_WISH_READY);
    assert_on(queue, QUEUE_ROUND, 1);
    Name first = queue_visitor(queue, 1)->name;
    join(queue, 2);
    queue_finish_round(queue, &(WireResult){.score = 7});
    wish(queue, 1, WIRE_WISH_READY);
    join(queue, 3);
    assert_string_not_equal(queue_visitor(queue, 1)->name.text, first.text);
    assert_int_equal(queue_visitor(queue, 1)->result.score, 0);
    assert_int_equal(queue_place(queue, 1), 2);
}

static void the_operator_skips_and_removes(void **state) {
    Queue *queue = *state;
    for (VisitorId id = 1; id <= 3; id++)
        join(queue, id);
    assert_true(queue_remove(queue, 1) && !queue_remove(queue, 9));
    assert_remark(queue, 1, WIRE_REMARK_REMOVED);
    wish(queue, 2, WIRE_WISH_READY);
    queue_skip(queue);
    assert_true(queue->must_end && queue->ending == ENDING_SKIPPED);
    queue_finish_round(queue, &(WireResult){0});
    queue_skip(queue);
    pass(queue, STEP_S, ROLLING);
    assert_on(queue, QUEUE_CALL, 3);
}

static void a_size_is_likened_to_something_no_larger(void **state) {
    (void)state;
    assert_string_equal(likeness_of(0.399, LANGUAGE_ENGLISH), "As big as a desk globe");
    assert_string_equal(likeness_of(0.4, LANGUAGE_ENGLISH), "As big as a beach ball");
    assert_string_equal(likeness_of(3.2, i18n_language("ja")), "ゾウくらいの大きさ");
    assert_string_equal(likeness_of(1e9, LANGUAGE_ENGLISH), "As big as a skyscraper");
}

// Visitor 1 has just played alone, and all the rest are waiting.
static void line_up(Queue *queue, VisitorId last) {
    queue->party_from = 5;
    for (VisitorId id = 1; id <= last; id++)
        join(queue, id);
    play_turn(queue, 1);
}

#define assert_stage(queue, id, wanted) assert_int_equal(queue_visitor(queue, id)->stage, wanted)

static void a_long_queue_plays_four_at_a_time_and_waits_a_quarter_as_long(void **state) {
    Queue *queue = *state;
    line_up(queue, 26);
    double party_wait_s = queue_wait_s(queue, 22);
    queue->party_from = 0;
    assert_in_range(10 * queue_wait_s(queue, 22) / party_wait_s, 33, 40);
    queue->party_from = 5;
    for (VisitorId id = 2; id <= 5; id++) {
        assert_true(queue->phase == QUEUE_CALL && queue_waiting_count(queue) == 21);
        wish(queue, id, WIRE_WISH_READY);
    }
    assert_on(queue, QUEUE_ROUND, 2);
    queue_finish_round(queue,
                       (WireResult[]){{.score = 2}, {.score = 3}, {.score = 4}, {.score = 5}});
    for (VisitorId id = 2; id <= 5; id++)
        assert_int_equal(queue_visitor(queue, id)->result.score, id);
}

static void a_party_begins_with_those_who_answer_and_outlasts_those_who_leave(void **state) {
    Queue *queue = *state;
    line_up(queue, 6);
    wish(queue, 3, WIRE_WISH_READY);
    pass(queue, 5.75, ROLLING);
    assert_int_equal(queue->phase, QUEUE_CALL);
    pass(queue, 0.25, ROLLING);
    assert_on(queue, QUEUE_ROUND, 3);
    wish(queue, 5, WIRE_WISH_READY);
    assert_ptr_equal(queue_player(queue, 3), queue_visitor(queue, 5));
    queue_depart(queue, 3);
    queue_depart(queue, 4);
    pass(queue, 20, ROLLING);
    assert_on(queue, QUEUE_ROUND, 5);
    assert_false(queue->must_end);
    assert_remark(queue, 2, WIRE_REMARK_PASSED_OVER);
    wish(queue, 5, WIRE_WISH_LEAVE);
    assert_true(queue->must_end);
}

static void a_party_that_never_answers_is_passed_over(void **state) {
    Queue *queue = *state;
    line_up(queue, 6);
    pass(queue, 15, ROLLING);
    assert_on(queue, QUEUE_CALL, 6);
    assert_stage(queue, 5, WIRE_STAGE_WAITING);
    assert_remark(queue, 5, WIRE_REMARK_PASSED_OVER);
}

static void do_anything(Queue *queue, Random *random) {
    VisitorId id = 1 + (VisitorId)random_below(random, 12);
    int deed = random_below(random, 40);
    Visitor *visitor = queue_arrive(queue, id, htonl(0x0a000000 + id), false);
    if (deed < 24)
        queue_wish(queue, visitor, deed < 12 ? WIRE_WISH_JOIN : (WireWishKind)(deed % 4));
    else if (deed == 24)
        queue_depart(queue, id);
    else if (deed == 25)
        queue_skip(queue);
    else if (deed < 30)
        queue_stir(queue, visitor);
    if (queue->phase == QUEUE_ROUND && (queue->must_end || deed == 30))
        queue_finish_round(queue, (WireResult[QUEUE_PARTY_SIZE]){{0}});
    queue_advance(queue, deed % 3, ROLLING);
}

static void whatever_people_do_everyone_with_the_ball_is_in_the_turn(void **state) {
    Queue *queue = *state;
    queue->party_from = 4;
    Random random = {7};
    int parties = 0;
    for (int step = 0; step < 40000; step++) {
        do_anything(queue, &random);
        int waiting = 0;
        LIST_EACH (visitor, queue->visitors) {
            waiting += visitor->stage == WIRE_STAGE_WAITING;
            if (visitor->stage == WIRE_STAGE_CALLED || visitor->stage == WIRE_STAGE_PLAYING)
                assert_true(queue_has_place_in_turn(queue, visitor->id) &&
                            queue->phase != QUEUE_RESULT);
        }
        assert_int_equal(queue_waiting_count(queue), waiting);
        assert_true(queue->phase == QUEUE_ATTRACT ||
                    queue_has_place_in_turn(queue, queue->current));
        parties += queue->is_party && queue->phase == QUEUE_ROUND;
    }
    assert_true(parties > 1000);
}

static void a_closed_page_keeps_the_next_visitor_no_longer_than_a_call(void **state) {
    Queue *queue = *state;
    join(queue, 1);
    wish(queue, 1, WIRE_WISH_SET_UP);
    join(queue, 2);
    for (int second = 0; second <= 15; second++) {
        assert_on(queue, QUEUE_CALL, 1);
        queue_note_silence(queue, queue_visitor(queue, 1), second);
        pass(queue, 1, ROLLING);
    }
    play_turn(queue, 2);
    play_turn(queue, 1); // in case it was only at the browser's warning
}

static void a_phone_that_was_locked_through_both_calls_gets_its_place_back(void **state) {
    Queue *queue = *state;
    for (VisitorId id = 1; id <= 4; id++)
        join(queue, id);
    queue_note_silence(queue, queue_visitor(queue, 1), 60);
    pass(queue, 15, ROLLING);
    play_turn(queue, 2);
    pass(queue, 15, ROLLING);
    assert_remark(queue, 1, WIRE_REMARK_MISSED);
    assert_true(queue_keeps(queue, queue_visitor(queue, 1)));
    queue_note_silence(queue, queue_visitor(queue, 1), 0);
    play_turn(queue, 3);
    play_turn(queue, 1);
}

static void places_follow_the_real_order_after_a_missed_party_call(void **state) {
    Queue *queue = *state;
    line_up(queue, 7);
    for (VisitorId id = 3; id <= 5; id++)
        wish(queue, id, WIRE_WISH_READY);
    pass(queue, 26, ROLLING);
    assert_remark(queue, 2, WIRE_REMARK_PASSED_OVER);
    const VisitorId order[] = {6, 2, 7};
    for (int i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(queue_place(queue, order[i]), i + 1);
    queue_finish_round(queue, (WireResult[QUEUE_PARTY_SIZE]){{0}});
    pass(queue, queue->result_s, ROLLING);
    for (int i = 0; i < COUNT_OF(order); i++)
        play_turn(queue, order[i]);
}

static void a_party_is_called_together_again_after_a_restart(void **state) {
    Queue *queue = *state;
    line_up(queue, 6);
    for (VisitorId id = 2; id <= 5; id++)
        wish(queue, id, WIRE_WISH_READY);
    wish(queue, 6, WIRE_WISH_LEAVE); // so that the queue is too short for a new one
    LIST_FREE(queue->order);
    *queue = (Queue){
        .visitors = queue->visitors, .past_turns = queue->past_turns, .now_s = queue->now_s};
    queue_resume(queue);
    pass(queue, STEP_S, ROLLING);
    assert_true(queue->is_party);
    for (VisitorId id = 2; id <= 5; id++)
        assert_stage(queue, id, WIRE_STAGE_CALLED);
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
