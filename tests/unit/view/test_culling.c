// Pictures at full detail against exact ones, along the expert's path in every level.
#include "comparison.h"
#include "gfx/window.h"
#include "level/shipped.h"
#include "testing.h"
#include "view/world/scene.h"

enum { MOST_MISSING_PX = 8, LEAST_DECIBELS = 27 };

static Window window;

static int set_up(void **state) {
    (void)state;
    Error error;
    require(window_open(&window, "", BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT, true, &error), "%s",
            error.text);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    window_close(&window);
    return 0;
}

static void check(const char *level, double every_s, double most_s) {
    LikenessRun comparison = {level, every_s, .most_s = most_s};
    Error error;
    require(comparison_run(&comparison, &error), "%s", error.text);
    print_message("%s: %d pictures, %.1f dB; %d px missing at %.1f s\n", level, comparison.pictures,
                  comparison.mean_decibels, comparison.worst.missing_px, comparison.missing_at_s);
    assert_true(comparison.pictures >= 5);
    assert_true(comparison.worst.missing_px <= MOST_MISSING_PX);
    assert_true(comparison.mean_decibels >= LEAST_DECIBELS);
}

static void nothing_vanishes_in_any_level(void **state) {
    (void)state;
    for (int i = 0; i < SHIPPED_LEVEL_COUNT; i++) {
        if (strcmp(SHIPPED_LEVELS[i].key, "world") == 0)
            continue;
        check(SHIPPED_LEVELS[i].key, 7, INFINITY);
        if (strcmp(SHIPPED_LEVELS[i].timed_key, SHIPPED_LEVELS[i].key) != 0)
            check(SHIPPED_LEVELS[i].timed_key, 3, 30);
    }
}

// An exact picture of it takes seconds.
static void nothing_vanishes_in_the_world(void **state) {
    (void)state;
    check("world", 12, INFINITY);
}

static void the_comparison_sees_a_small_thing_vanish(void **state) {
    (void)state;
    static BotPicture drawn, exact;
    memset(drawn.depths, 0xf0, sizeof drawn.depths);
    exact = drawn;
    for (int y = 300; y <= 300 + MOST_MISSING_PX; y++) {
        for (int x = 500; x < 530; x++) {
            exact.rgba[y][x][0] = 60;
            exact.depths[y][x] = 0xf0000000;
        }
    }
    assert_int_equal(comparison_of(&drawn, &exact).missing_px, MOST_MISSING_PX + 1);
    assert_int_equal(comparison_of(&exact, &drawn).missing_px, 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest long_tests[] = {cmocka_unit_test(nothing_vanishes_in_the_world)};
    if (argc > 1 && strcmp(argv[1], "world") == 0)
        return cmocka_run_group_tests(long_tests, set_up, tear_down);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_comparison_sees_a_small_thing_vanish),
                                       cmocka_unit_test(nothing_vanishes_in_any_level)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
