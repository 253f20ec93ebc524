// JSON as people save it, the faults that are refused, and the JSON that the programs write.
#include "core/json/builder.h"
#include "core/json/writer.h"
#include "overhear.h"
#include "quoted.h"
#include "scratch.h"
#include "testing.h"

static const Range ANY = {-1e300, 1e300};

static Error error;

static Node parse(Document *document, const char *text) {
    require(document_parse(document, "a.json", quoted_json("%s", text), &error), "%s", error.text);
    return node_root(document);
}

static const char *refusal_of_file(const void *bytes, size_t size) {
    Document document;
    assert_false(document_open(&document, scratch_write("a.json", bytes, size).text, &error));
    document_close(&document);
    return error.text;
}

static const char *refusal_of(const char *text) {
    Document document;
    bool parsed = document_parse(&document, "a.json", quoted_json("%s", text), &error);
    document_close(&document);
    require(!parsed, "this was not refused: %s", text);
    return error.text;
}

static void check_holds_size_and_name(const void *bytes, size_t size) {
    Document document;
    require(document_open(&document, scratch_write("a.json", bytes, size).text, &error), "%s",
            error.text);
    assert_near(node_number(node_get(node_root(&document), "size"), ANY, 0), 0.25, 0);
    assert_string_equal(node_text(node_get(node_root(&document), "name"), ""), "café");
    document_close(&document);
}

static void reads_every_way_of_saving_alike(void **state) {
    (void)state;
    const char *texts[] = {
        "{'size': 0.25, 'name': 'café'}",
        "\xef\xbb\xbf{'size': 0.25, 'name': 'café'}",
        "{\r\n\t'size': 0.25, // CRLF\r\n'name': 'café'\r\n}\r\n",
        "{\r'size': 0.25, // CR alone\r'name': 'café'}",
        "{'size': 0.25, 'name': 'café',}",
        "{'SIZE': 2.5E-1, 'Name': 'caf\\u00e9'}",
        "/** 'a': [ **/ {'size'/**/: /* // */ 0.25/***/, 'name': 'café'} // no line end",
        "{\xc2\xa0'size':\xc2\xa0 0.25, 'name': 'café'}",
        "{'size': 0.25\xc2\xa0, 'name': 'café'\xc2\xa0}",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const char *text = quoted_json("%s", texts[i]);
        check_holds_size_and_name(text, strlen(text));
    }
}

static void reads_utf16_in_either_order_by_its_bom(void **state) {
    (void)state;
    const char latin1[] = "{\"size\": 0.25, \"name\": \"caf\xe9\"}";
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t bytes[2 * sizeof latin1] = {big_endian ? 0xfe : 0xff, big_endian ? 0xff : 0xfe};
        for (size_t i = 0; latin1[i]; i++)
            bytes[2 + 2 * i + big_endian] = (uint8_t)latin1[i];
        check_holds_size_and_name(bytes, sizeof bytes);
        assert_contains(refusal_of_file(bytes + 2, sizeof bytes - 2), "save it as UTF-8");
        assert_contains(refusal_of_file(bytes, sizeof bytes - 1), "save it as UTF-8");
    }
}

static void leaves_comment_marks_inside_text_alone(void **state) {
    (void)state;
    Document document;
    Node root = parse(&document, "['a//b', '/* c */', 'd\\\\', 'e\\'//']");
    const char *expected[] = {"a//b", "/* c */", "d\\", "e\"//"};
    assert_int_equal(node_count(root), COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(node_text(node_at(root, i), ""), expected[i]);
    document_close(&document);
}

static void names_the_line_and_the_cause(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "a.json: the file is empty"},
        {" // nothing\n", "a.json: the file is empty"},
        {"{}\n/* cut off", "line 2: this comment never ends"},
        {"{}\n/*/", "line 2: this comment never ends"},
        {"{\n'a': [1,\n2", "line 2: this bracket is never closed"},
        {"{\r\n\r\n'a': 'cut", "line 3: this text has no closing quote"},
        {"\r\r['a\\", "line 3: this text has no closing quote"},
        {"/*\n\n*/ [NaN]", "line 3: cannot read NaN"},
        {"[Infinity]", "cannot read Infinity"},
        {"[-inf]", "cannot read -inf"},
        {"[0x10]", "cannot read 0x10"},
        {"[1.2.3]", "cannot read 1.2.3"},
        {"[1e]", "cannot read 1e"},
        {"[5cm]", "cannot read 5cm"},
        {"[99999999999999999999]", "cannot read 99999999999999999999"},
        {"```json\n{}\n```", "line 1: this is a Markdown code fence"},
        {"{a: 1}", "cannot read a"},
        {"\n['models\\chair.glb']", "line 2: this text has a lone backslash"},
        {"['C:\\users\\me']", "line 1: this text has a lone backslash"},
        {"['a\\u0000b']", "cannot hold \\u0000"},
        {"{'a': 1,\n'a': 2}", "line 2: \"a\" is given twice"},
        {"{'a': 1, 'b': {},\n\n'A': 2}", "line 3: \"A\" is given twice"},
        {"{'é': 1,\n'\\u00e9': 2}", "line 2: \"é\" is given twice"},
        {"{'a\\/b': 1,\n'a/b': 2}", "line 2: \"a/b\" is given twice"},
        {"{}\n{}", "line 2: more follows"},
        {"{}\nthe end", "line 2: cannot read the"},
        {"{}\n}", "line 2: this bracket closes nothing"},
        {"{'a': 1\n'b': 2}", "line 2: "},
        {"[1,\n,2]", "line 2: "},
        {"\n[1}", "line 2: "},
        {"{\n'a': 'caf\xe9'}", "line 2: this is not UTF-8"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(cases[i][0]), cases[i][1]);
    assert_contains(refusal_of_file("[1]\0[2]", 7), "not plain text");
}

static void refuses_a_file_cut_at_any_byte(void **state) {
    (void)state;
    const char *whole = "{'a': [1.5, true, null], /* b */ 'é': 'c\\n' // d\n}";
    for (int size = 0; whole[size]; size++)
        assert_contains(refusal_of(paths_format("%.*s", size, whole).text), "a.json: ");
}

static void allows_the_same_key_in_other_objects(void **state) {
    (void)state;
    Document document;
    Node root = parse(&document, "{'a': {'a': 1}, 'b': [{'a': 2}, {'a': 3}], 'c': 'a'}");
    assert_int_equal(node_integer(node_get(node_at(node_get(root, "b"), 1), "a"), ANY, 0), 3);
    document_close(&document);
}

static void nests_32_deep_and_no_more(void **state) {
    (void)state;
    const char *opening = "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[",
               *closing = "]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]";
    Document document;
    Node node = parse(&document, paths_format("%.32s7%.32s", opening, closing).text);
    for (int depth = 0; depth < 32; depth++)
        node = node_at(node, 0);
    assert_int_equal(node_integer(node, ANY, 0), 7);
    document_close(&document);
    assert_contains(refusal_of(paths_format("%.33s%.33s", opening, closing).text), "32 deep");
}

static void limits_the_size_and_the_number_of_objects(void **state) {
    (void)state;
    const size_t limit = 16 << 20;
    char *text = memset(memory_zeroed(limit + 1, 1), ' ', limit + 1);
    const char *start = quoted_json("{'size': 0.25, 'name': 'café'}");
    for (size_t i = 0; start[i]; i++)
        text[i] = start[i];
    check_holds_size_and_name(text, limit);
    assert_contains(refusal_of_file(text, limit + 1), "over the limit of 16 MiB");

    const size_t size = 5 * 1000000 + 1;
    for (size_t i = 0; i < size; i++)
        text[i] = ",[{}]"[i % 5];
    text[0] = '[';
    text[size - 1] = ']';
    assert_contains(refusal_of_file(text, size), "limit of 2,000,000 lists and objects");
    free(text);
}

static void keeps_the_first_fault_with_its_place(void **state) {
    (void)state;
    Document document;
    Node root = parse(&document, "{'props': [{}, {'at': [1, 'two', 3], 'n': 1.5}]}");
    Node prop = node_at(node_get(root, "props"), 1);
    float at[3] = {0};
    assert_false(node_numbers(node_get(prop, "at"), ANY, 3, at));
    assert_int_equal(node_integer(node_get(prop, "n"), ANY, 9), 9);
    assert_string_equal(error.text, "a.json: props[1].at[1]: should be a number, not \"two\"");
    document_close(&document);
}

static void refuses_a_value_of_the_wrong_type_or_size(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"[1.5]", "should be a whole number, not 1.5"},
        {"[11]", "11 is out of range: use 0 to 10"},
        {"[1e999]", "out of range"},
        {"['3']", "should be a number"},
        {"[true]", "should be a number"},
        {"[null]", "should be a number, not null"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Document document;
        Node item = node_at(parse(&document, cases[i][0]), 0);
        assert_int_equal(node_integer(item, (Range){0, 10}, 4), 4);
        assert_contains(error.text, cases[i][1]);
        document_close(&document);
    }
}

static void reads_a_windows_path_even_where_json_takes_it_for_escapes(void **state) {
    (void)state;
    Document document;
    Node root = parse(&document, "['a\\\\b.glb', 'new\\table\\nut\\rug\\bed\\fork.glb']");
    assert_string_equal(node_path(node_at(root, 0)).text, "a/b.glb");
    assert_string_equal(node_path(node_at(root, 1)).text, "new/table/nut/rug/bed/fork.glb");
    document_close(&document);
}

static void drafts_merge_and_name_places_by_their_labels(void **state) {
    (void)state;
    Document draft, more;
    draft_open(&draft, "a.glb", &error);
    Node props = draft_list(node_get(node_root(&draft), "props"));
    Node chair = draft_object(draft_next(props));
    draft_label(chair, "object \"Chair\"");
    draft_numbers(node_get(chair, "at"), (float[]){1, 0.5f, 2}, 3);
    draft_merge(chair, parse(&more, "{'AT': [3, 4, '5'], 'row': {'count': 2}}"));
    document_close(&more);
    draft_merge(node_root(&draft), parse(&more, "{'props': [{'kind': 'die'}]}"));
    document_close(&more);
    assert_string_equal(node_json(props),
                        quoted_json("[{'at':[3,4,'5'],'row':{'count':2}},{'kind':'die'}]"));
    node_numbers(node_get(chair, "at"), ANY, 3, (float[3]){0});
    assert_string_equal(error.text, "a.glb: object \"Chair\": at[2]: should be a number, not "
                                    "\"5\": remove the quotes");
    document_close(&draft);
}

static void takes_null_as_absent_and_words_in_any_case(void **state) {
    (void)state;
    Document document;
    Node root = parse(&document, "{'a': null, 'b': True, 'c': 'Turn', 'd': 010}");
    assert_near(node_number(node_get(root, "a"), ANY, 2), 2, 0);
    assert_true(node_has(root, "a"));
    assert_true(node_boolean(node_get(root, "b"), false));
    assert_int_equal(node_choice(node_get(root, "c"), "dash turn", -1), 1);
    assert_int_equal(node_integer(node_get(root, "d"), ANY, 0), 10);
    assert_true(node_ok(root));
    document_close(&document);
}

static void warns_of_unknown_keys_but_not_for_ever(void **state) {
    (void)state;
    Path text = paths_format("{'$schema': 1, 'colour': 1");
    for (int i = 0; i < 30; i++)
        text = paths_format("%s, 'key%d': 1%s", text.text, i, i == 29 ? "}" : "");
    Document document;
    Node root = parse(&document, text.text);
    overhear_start();
    bool ok = node_expect_keys(root, "size color");
    const char *heard = overhear_stop();
    assert_true(ok);
    assert_contains(heard,
                    "warning: a.json: colour: unknown key, ignored (did you mean \"color\"?)");
    assert_contains(heard, "key18: unknown key, ignored (known here: size color)\n"
                           "warning: a.json: further warnings are not shown\n");
    assert_null(strstr(heard, "schema"));
    assert_null(strstr(heard, "key19"));
    document_close(&document);
}

static void writes_compact_json(void **state) {
    (void)state;
    char text[200] = "";
    JsonWriter writer = {.file = fmemopen(text, sizeof text, "w")};
    writer_begin_object(&writer, NULL);
    writer_numbers(&writer, "n", (float[]){100, 0.5f, -1e-9f, NAN, INFINITY}, 5);
    writer_text(&writer, "t", "\"é\\\n");
    writer_integer(&writer, "i", -9007199254740993);
    writer_boolean(&writer, "b", true);
    writer_end_object(&writer);
    writer_begin_list(&writer, NULL);
    writer_end_list(&writer);
    fclose(writer.file);
    assert_string_equal(text, quoted_json("{'n':[100,0.5,0,null,null],'t':'\\'é\\\\\\u000a',"
                                          "'i':-9007199254740993,'b':true}\n[]\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_way_of_saving_alike),
        cmocka_unit_test(reads_utf16_in_either_order_by_its_bom),
        cmocka_unit_test(leaves_comment_marks_inside_text_alone),
        cmocka_unit_test(names_the_line_and_the_cause),
        cmocka_unit_test(refuses_a_file_cut_at_any_byte),
        cmocka_unit_test(allows_the_same_key_in_other_objects),
        cmocka_unit_test(nests_32_deep_and_no_more),
        cmocka_unit_test(limits_the_size_and_the_number_of_objects),
        cmocka_unit_test(keeps_the_first_fault_with_its_place),
        cmocka_unit_test(refuses_a_value_of_the_wrong_type_or_size),
        cmocka_unit_test(reads_a_windows_path_even_where_json_takes_it_for_escapes),
        cmocka_unit_test(drafts_merge_and_name_places_by_their_labels),
        cmocka_unit_test(takes_null_as_absent_and_words_in_any_case),
        cmocka_unit_test(warns_of_unknown_keys_but_not_for_ever),
        cmocka_unit_test(writes_compact_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
