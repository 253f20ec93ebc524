// The small things that everything stands on: numbers that must be the same everywhere, memory,
// paths and files.
#include "core/file.h"
#include "core/hash.h"
#include "core/histogram.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/suggest.h"
#include "scratch.h"
#include "testing.h"

#include <unistd.h>

static void gives_the_published_hashes_and_random_numbers(void **state) {
    (void)state;
    assert_true(hash_bytes(HASH_START, "foobar", 6) == 0x85944171f73967e8u);
    Random random = {0};
    assert_true(random_next(&random) == 0xe220a8397b1dcdafu);
    assert_true(random_next(&random) == 0x6e789e6aa1b965f4u);
}

static void finds_percentiles_within_a_hundredth(void **state) {
    (void)state;
    Histogram histogram = {0};
    assert_near(histogram_percentile(&histogram, 50), 0, 0);
    for (int value = 1000; value >= 1; value--)
        histogram_add(&histogram, value);
    assert_near(histogram_percentile(&histogram, 50), 500, 5);
    assert_near(histogram_percentile(&histogram, 99), 990, 9.9);
    histogram_add(&histogram, 0);
    histogram_add(&histogram, 1e30);
    assert_near(histogram.max, 1e30, 0);
}

static void arena_blocks_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    Arena arena = {0};
    const size_t sizes[] = {1, 0, 33, 200000, 7, 131072, 5};
    uint8_t *blocks[COUNT_OF(sizes)];
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        blocks[i] = arena_alloc(&arena, sizes[i], 1);
        assert_int_equal((uintptr_t)blocks[i] % _Alignof(max_align_t), 0);
        for (size_t at = 0; at < sizes[i]; at++)
            blocks[i][at] += i + 1;
    }
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t at = 0; at < sizes[i]; at++)
            assert_int_equal(blocks[i][at], i + 1);
    }
    arena_destroy(&arena);
}

static void suggests_only_what_is_close(void **state) {
    (void)state;
    const char *cases[][2] = {{"bannana", " (did you mean \"banana\"?)"},
                              {"APLPE", " (did you mean \"apple\"?)"},
                              {"sofa", "nothing"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Suggestion suggestion = {.typed = cases[i][0]};
        suggest_consider(&suggestion, "cabana");
        suggest_consider(&suggestion, "apple");
        suggest_consider(&suggestion, "banana");
        assert_string_equal(suggest_phrase(&suggestion, "nothing"), cases[i][1]);
    }
}

static void joins_and_splits_paths(void **state) {
    (void)state;
    assert_string_equal(paths_beside("a/b.json", "c.png").text, "a/c.png");
    assert_string_equal(paths_beside("b.json", "c.png").text, "c.png");
    assert_string_equal(paths_beside("a/b.json", "/c.png").text, "/c.png");
    assert_string_equal(paths_stem("a.b/c.d.json").text, "c.d");
    assert_string_equal(paths_stem(".hidden").text, ".hidden");
    assert_string_equal(paths_format("%5000s", "long").text, "");
    setenv("HOME", "/home/me", 1);
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_string_equal(paths_user_data().text, "/home/me/.local/share/korokoro");
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_string_equal(paths_user_data().text, "/data/korokoro");
}

static void says_why_a_file_cannot_be_used(void **state) {
    (void)state;
    Error error;
    FileData data;
    assert_false(file_read(scratch_path("none").text, 1, &data, &error));
    assert_contains(error.text, "/none: cannot open it");
    assert_false(file_read(scratch_path(".").text, 1, &data, &error));
    assert_contains(error.text, "cannot read it");
    assert_false(file_write(scratch_path("none/a").text, "", 0, &error));
    assert_contains(error.text, "none/a: cannot write it");
    assert_false(file_make_folder(scratch_write_text("plain", "").text, &error));
    assert_contains(error.text, "plain: cannot write it");
}

static void knows_one_file_by_two_paths(void **state) {
    (void)state;
    Error error;
    Path file = scratch_write_text("in/file", ""), link = scratch_path("link");
    Path fresh = scratch_path("fresh");
    assert_int_equal(symlink(file.text, link.text), 0);
    assert_false(file_spares(link.text, file.text, &error));
    assert_true(file_spares(fresh.text, file.text, &error));
    assert_false(file_outputs_differ(link.text, file.text, &error));
    assert_false(file_outputs_differ(fresh.text, scratch_path("in/../fresh").text, &error));
    assert_true(file_outputs_differ(fresh.text, scratch_path("in/fresh").text, &error));
    assert_true(file_outputs_differ("/dev/null", "/dev/null", &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_hashes_and_random_numbers),
        cmocka_unit_test(finds_percentiles_within_a_hundredth),
        cmocka_unit_test(arena_blocks_are_zeroed_aligned_and_apart),
        cmocka_unit_test(suggests_only_what_is_close),
        cmocka_unit_test(joins_and_splits_paths),
        cmocka_unit_test(says_why_a_file_cannot_be_used),
        cmocka_unit_test(knows_one_file_by_two_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
