// It needs the fonts that tools/setup.sh installs.
#include "census.h"
#include "core/random.h"
#include "gfx/typeset.h"
#include "testing.h"

static Fonts *fonts;
static Typesetter *typesetter;

static int start(void **state) {
    (void)state;
    Error error;
    fonts = fonts_create(&error);
    typesetter = fonts ? typeset_create(fonts) : NULL;
    return !fonts;
}

static int end(void **state) {
    (void)state;
    typeset_destroy(typesetter);
    fonts_destroy(fonts);
    return 0;
}

static int count_of(const char *text) {
    return typeset_line(typesetter, text)->sorts.count;
}

static Sort sort_of(const char *text, int index) {
    require(index < count_of(text), "%s has no glyph %d", text, index);
    return typeset_line(typesetter, text)->sorts.items[index];
}

static void each_script_has_a_font(void **state) {
    (void)state;
    static const char *const NAMES[] = {"Zoë",  "Nguyễn", "Ольга",  "Ελένη", "שרה",
                                        "محمد", "ٹیپو",   "प्रिया",  "অর্ক",   "தமிழ்",
                                        "น้ำ",   "张伟",   "たろう", "민준",  "🦊"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        const TextLine *line = typeset_line(typesetter, NAMES[i]);
        assert_true(line->width > 0.4f && line->width < 5);
        LIST_EACH (sort, line->sorts)
            require(sort->font != FONT_NONE && sort->font == line->sorts.items[0].font,
                    "%s is not all in one font", NAMES[i]);
    }
}

static void hebrew_runs_from_the_right_and_its_numbers_from_the_left(void **state) {
    (void)state;
    assert_int_equal(sort_of("אב 12", 0).glyph, sort_of("1", 0).glyph);
    assert_int_equal(sort_of("אב 12", 3).glyph, sort_of("ב", 0).glyph);
    assert_int_equal(sort_of("אב 12", 4).glyph, sort_of("א", 0).glyph);
}

static void letters_join_and_reorder(void **state) {
    (void)state;
    assert_int_not_equal(sort_of("ممم", 1).glyph, sort_of("م", 0).glyph);
    assert_int_equal(sort_of("कि", 1).glyph, sort_of("क", 0).glyph); // its vowel is drawn first
    assert_int_equal(count_of("क्ष"), 1);
}

static void an_emoji_of_several_characters_is_one_picture(void **state) {
    (void)state;
    float one = typeset_line(typesetter, "🦊")->width;
    assert_near(typeset_line(typesetter, "👩🏽‍🚀")->width, one, 0.01);
    assert_near(typeset_line(typesetter, "🇧🇷")->width, one, 0.01);
    assert_near(typeset_line(typesetter, "1️⃣")->width, one, 0.01);
    assert_int_equal(sort_of("❤️", 0).font, sort_of("🦊", 0).font);
}

static void what_no_font_has_keeps_its_place(void **state) {
    (void)state;
    Sort missing = sort_of("a\U000ABCDEb", 1);
    assert_int_equal(missing.font, FONT_NONE);
    assert_int_equal(missing.glyph, 0xABCDE);
    assert_near(sort_of("a\U000ABCDEb", 2).x - missing.x, TYPESET_MISSING_WIDTH, 1e-5);
    assert_int_equal(count_of("a\xff\n"), 3);
    assert_int_equal(count_of(""), 0);
}

// Each of these draws on many fonts, so they are closed and opened again all the while.
static void strangers_names_leave_nothing_open_and_change_no_other(void **state) {
    (void)state;
    Sort before = sort_of("محمد", 2);
    int descriptors = census_descriptors();
    Random random = {1};
    for (int name = 0; name < 300; name++) {
        char text[3 * 16 + 1] = {0};
        for (char *at = text; at < text + sizeof text - 1; at += 3) {
            int character = 0x800 + random_below(&random, name % 2 ? 0x1000 : 0xd000);
            at[0] = (char)(0xe0 | character >> 12);
            at[1] = (char)(0x80 | (character >> 6 & 0x3f));
            at[2] = (char)(0x80 | (character & 0x3f));
        }
        assert_true(typeset_line(typesetter, text)->width > 0);
    }
    assert_int_equal(census_descriptors(), descriptors);
    Sort after = sort_of("محمد", 2);
    assert_int_equal(after.glyph, before.glyph);
    assert_near(after.x, before.x, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_script_has_a_font),
        cmocka_unit_test(hebrew_runs_from_the_right_and_its_numbers_from_the_left),
        cmocka_unit_test(letters_join_and_reorder),
        cmocka_unit_test(an_emoji_of_several_characters_is_one_picture),
        cmocka_unit_test(what_no_font_has_keeps_its_place),
        cmocka_unit_test(strangers_names_leave_nothing_open_and_change_no_other),
    };
    return cmocka_run_group_tests(tests, start, end);
}
