// The clock of a replay's saved frames.
#include "play/frame_timing.h"
#include "testing.h"

static void an_interval_is_a_number_or_a_fraction(void **state) {
    (void)state;
    assert_near(film_parse_interval("0.5"), 0.5, 0);
    assert_near(film_parse_interval("1/30"), 1.0 / 30, 0);
    assert_near(film_parse_interval("1001/30000"), 1001.0 / 30000, 0);
    const char *refused[] = {"",    "0",     "-1",  "1/0", "0/0", "1/",
                             "/30", "1/2/3", "nan", "1s",  "1e10"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_near(film_parse_interval(refused[i]), 0, 0);
}

// For an hour, on a machine whose every frame is late by another amount.
static void no_frame_drifts_or_is_dropped(void **state) {
    (void)state;
    const double intervals_s[] = {1.0 / 60, 1.0 / 30, 1.0 / 25, 1001.0 / 30000, 0.007, 7};
    for (size_t i = 0; i < sizeof intervals_s / sizeof *intervals_s; i++) {
        Film film = film_begin(intervals_s[i]);
        assert_true(film.step_s < 1.0 / 120 + 1e-12);
        double played_s = 0;
        for (int turn = 0; played_s < 3600; turn++) {
            for (film_owe(&film, 0.003 * (turn % 200)); film_step(&film);)
                played_s += film.step_s;
            if (film_frame_is_due(&film))
                assert_near(played_s, (double)film.frames++ * intervals_s[i], 1e-6);
        }
        assert_near((double)film.frames, 3600 / intervals_s[i], 2);
    }
}

static void it_never_runs_ahead_of_the_wall_clock(void **state) {
    (void)state;
    Film film = film_begin(10);
    film.frames++;
    for (int turn = 0; turn < 100; turn++) {
        for (film_owe(&film, 0.02); film_step(&film);)
            assert_true(film_seconds(&film) <= 0.02 * (turn + 1) + 1e-9);
    }
    assert_near(film_seconds(&film), 2, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interval_is_a_number_or_a_fraction),
        cmocka_unit_test(no_frame_drifts_or_is_dropped),
        cmocka_unit_test(it_never_runs_ahead_of_the_wall_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
