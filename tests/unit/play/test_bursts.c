// When particles are thrown.
#include "playing.h"
#include "testing.h"

static int count_of(const Session *session, BurstType type) {
    const Bursts *bursts = &session->bursts;
    int count = 0;
    for (int i = 0; i < bursts->thrown && i < COUNT_OF(bursts->ring); i++)
        count += bursts->ring[i].type == type;
    return count;
}

static void roll(Session *session, Input input, int ticks) {
    for (int tick = 0; tick < ticks; tick++, input.buttons = 0) {
        round_step(&session->round, input);
        bursts_follow(&session->bursts, session->round.sim);
        LIST_EACH (event, session->round.sim->events)
            bursts_take(&session->bursts, session->round.sim, event);
    }
}

static void a_pickup_sparkles_and_only_a_dash_raises_dust(void **state) {
    Session *session = *state;
    roll(session, (Input){.forward = 127}, SIM_TICK_HZ);
    assert_int_equal(session->round.sim->balls[0].picked_count, 1);
    assert_int_equal(count_of(session, BURST_PICKUP), 1);
    assert_int_equal(count_of(session, BURST_DUST), 0);
    roll(session, (Input){.forward = 127, .buttons = INPUT_DASH}, SIM_TICK_HZ / 2);
    assert_true(count_of(session, BURST_DUST) > 3);
    session_choose(session, CHOICE_RESTART);
    assert_int_equal(session->bursts.thrown, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
        a_pickup_sparkles_and_only_a_dash_raises_dust, playing_start, playing_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
