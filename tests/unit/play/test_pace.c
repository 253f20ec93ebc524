// Frame pacing, on a clock that the test moves.
#include "play/frame_timing.h"
#include "testing.h"

typedef struct {
    Pace pace;
    double now_s;
} Loop;

// Frames take the two times in turn. Returns how many fit.
static int run_for(Loop *loop, double seconds, int frames_per_s, double even_ms, double odd_ms) {
    int frames = 0;
    for (double end_s = loop->now_s + seconds; loop->now_s < end_s; frames++) {
        loop->now_s += (frames % 2 ? odd_ms : even_ms) / 1000;
        loop->now_s += pace_end_frame(&loop->pace, loop->now_s, frames_per_s);
    }
    return frames;
}

static void quick_frames_keep_the_rate_and_all_the_detail(void **state) {
    (void)state;
    const int rates[] = {30, 60, 144};
    for (int i = 0; i < 3; i++) {
        Loop loop = {.now_s = 1e6};
        assert_in_range(run_for(&loop, 10, rates[i], 2, 2), 10 * rates[i], 10.25 * rates[i]);
        assert_near(pace_detail(&loop.pace), 1, 0);
    }
}

static void late_frames_give_up_detail_and_get_it_back(void **state) {
    (void)state;
    Loop loop = {0};
    run_for(&loop, 2, 60, 25, 25);
    assert_near(pace_detail(&loop.pace), 0.45, 1e-6);
    run_for(&loop, 10, 60, 5, 5);
    assert_near(pace_detail(&loop.pace), 1, 0);
}

static void jitter_or_missing_a_fast_display_costs_no_detail(void **state) {
    (void)state;
    Loop jittery = {0}, fast = {0};
    assert_true(run_for(&jittery, 10, 60, 20, 10) >= 600);
    run_for(&fast, 10, 144, 12, 12);
    assert_true(pace_detail(&jittery.pace) > 0.97f && pace_detail(&fast.pace) > 0.97f);
}

static void a_stall_is_not_followed_by_a_rush(void **state) {
    (void)state;
    Loop loop = {0};
    run_for(&loop, 1, 60, 2, 2);
    loop.now_s += 30;
    assert_in_range(run_for(&loop, 1, 60, 2, 2), 60, 64);
    assert_true(pace_detail(&loop.pace) > 0.97f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_frames_keep_the_rate_and_all_the_detail),
        cmocka_unit_test(late_frames_give_up_detail_and_get_it_back),
        cmocka_unit_test(jitter_or_missing_a_fast_display_costs_no_detail),
        cmocka_unit_test(a_stall_is_not_followed_by_a_rush),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
