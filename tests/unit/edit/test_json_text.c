// Changing JSON as text leaves all else as it was written.
#include "edit/json_text.h"
#include "testing.h"

static JsonText json;

static int load(const char *text) {
    Error error;
    require(json_text_load(&json, text, "test.json", &error), "%s", error.text);
    return json_text_root(&json);
}

static int tear_down(void **state) {
    (void)state;
    json_text_destroy(&json);
    return 0;
}

static void a_value_is_replaced_between_its_comments(void **state) {
    (void)state;
    int root =
        load("// \"at\": 0\n{ \"note\": \"a \\\"at\\\": [\", /* x */ \"AT\" : [1, 2] // y\n}");
    json_text_set(&json, root, "at", "[3]");
    assert_string_equal(
        json.bytes.items,
        "// \"at\": 0\n{ \"note\": \"a \\\"at\\\": [\", /* x */ \"AT\" : [3] // y\n}");
}

static void an_item_is_added_as_the_others_are_laid_out(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"[1, 2]", "[1, 2, {}]"},
        {"[\n    1, // one\n    2 // two\n]", "[\n    1, // one\n    2, // two\n    {}\n]"},
        {"[\r\n\t1,\r\n]", "[\r\n\t1,\r\n\t{},\r\n]"},
        {"[\n  1 /* long\n  remark */\n]", "[\n  1,\n  {} /* long\n  remark */\n]"},
        {"[]", "[\n  {}\n]"},
        {"[ // none yet\n]", "[ // none yet\n  {}\n]"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        json_text_append(&json, load(CASES[i][0]), "{}");
        assert_string_equal(json.bytes.items, CASES[i][1]);
    }
}

static void an_item_goes_with_its_comma_and_its_line_but_no_comment(void **state) {
    (void)state;
    static const struct {
        const char *before;
        int index;
        const char *after;
    } CASES[] = {
        {"[1, 2, 3]", 0, "[2, 3]"},
        {"[1, 2, 3]", 2, "[1, 2]"},
        {"{ \"a\": 1, \"b\": [2] }", 1, "{ \"a\": 1 }"},
        {"[\r\n  1,\r\n  2\r\n]", 1, "[\r\n  1\r\n]"},
        {"[\n  // first\n  1,\n  2\n]", 0, "[\n  // first\n  2\n]"},
        {"[\n  1, // one\n  2 // two\n]", 0, "[\n  // one\n  2 // two\n]"},
        {"[\n  1, // one\n  2\n]", 1, "[\n  1 // one\n]"},
        {"[\n  1,\n]", 0, "[\n]"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        json_text_remove(&json, load(CASES[i].before), CASES[i].index);
        assert_string_equal(json.bytes.items, CASES[i].after);
    }
}

static void a_null_member_makes_way_for_a_list(void **state) {
    (void)state;
    int list = json_text_ensure(&json, load("\xef\xbb\xbf{\"props\": null}"), "props", "[]");
    json_text_append(&json, list, "7");
    assert_string_equal(json.bytes.items, "\xef\xbb\xbf{\"props\": [7]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_replaced_between_its_comments),
        cmocka_unit_test(an_item_is_added_as_the_others_are_laid_out),
        cmocka_unit_test(an_item_goes_with_its_comma_and_its_line_but_no_comment),
        cmocka_unit_test(a_null_member_makes_way_for_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, tear_down);
}
