// When a game that nobody touches stops drawing, and what wakes it.
#include "play/frame_timing.h"
#include "playing.h"
#include "testing.h"

static Seats seats;

static int drawn_in(Rest *rest, const Session *session, int seconds) {
    int count = 0;
    for (int turn = 0; turn < 32 * seconds; turn++)
        count += rest_follow(rest, session, &seats, false, 1.0 / 32);
    return count;
}

static void it_rests_at_the_title_and_in_a_pause_but_never_in_play(void **state) {
    Session *session = *state;
    Rest rest = {0};
    assert_int_equal(drawn_in(&rest, session, 20), 20 * 32);
    assert_int_equal(drawn_in(&rest, session, 10), 20);
    assert_true(rest_follow(&rest, session, &seats, true, 0) && !rest.is_resting);
    session_choose(session, CHOICE_PLAY);
    assert_int_equal(drawn_in(&rest, session, 30), 30 * 32);
    session_act(session, ACTION_PAUSE);
    assert_int_equal(drawn_in(&rest, session, 11), 32 + 20);
    seats.phones[seats.phone_count++].id = 1;
    assert_int_equal(drawn_in(&rest, session, 1), 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
        it_rests_at_the_title_and_in_a_pause_but_never_in_play, playing_start, playing_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
