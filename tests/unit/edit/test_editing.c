// Single edits: what each writes, that it shows before it is built, and that no work is lost.
#include "core/text.h"
#include "edited.h"
#include "glb.h"
#include "planner/proof/faults.h"
#include "platform/disk.h"
#include "quoted.h"

#include <sys/stat.h>
#include <unistd.h>

#define DIE                                                                                        \
    "'kinds': {'die': {'tints': ['red'], 'parts': [{'box': [0.1, 0.1, 0.1], 'color': 'tint'}]}}"
#define YARD "{'ball': {'at': [0, 0, 8]}, " DIE ", 'scenery': [" QUOTED_FLOOR "],\n"

static Path write_level(const char *name, const char *quoted) {
    return scratch_write_text(name, quoted_json("%s", quoted));
}

static void open_based_on(const char *base) {
    write_level("base.json", base);
    open_level(write_level("level.json", "{'base': 'base.json'}").text);
}

static int close_level(void **state) {
    (void)state;
    level_file_drop_draft(&editing.file);
    editing_close(&editing);
    return 0;
}

static void select_near(vec3s at) {
    editing_select_only(&editing, thing_near(at)->item);
}

static bool move_by(vec3s by, float turn_deg, float scale) {
    Motion motion = changing_motion(&editing);
    motion.by = by;
    motion.turn_rad = glm_rad(turn_deg);
    motion.scale = scale;
    return changing_move(&editing, motion, false);
}

// Before the build, and after it.
static void assert_shown_at(vec3s at) {
    for (int pass = 0; pass < 2; pass++) {
        assert_vector(thing_near(at)->placement.pose.position, at.x, at.y, at.z, 0.002);
        built_level();
    }
}

static int count_props(void) {
    int count = 0;
    LIST_EACH (thing, editing.things.list)
        count += thing->is_prop && thing_is_shown(thing);
    return count;
}

static void only_the_numbers_that_change_are_written_again(void **state) {
    (void)state;
    open_level(write_level("level.json", YARD "'props': [{'kind':'die', 'at':[1.0,0,2.0], /* c */ "
                                              "'row':{'count':2,'step':[0.5,0,0]}}]}")
                   .text);
    select_near(v3(1, 0, 2));
    assert_true(move_by(V3_ZERO, 90, 2));
    assert_contains(editing.history.text,
                    quoted_json("{'kind':'die', 'at':[1.0,0,2.0], /* c */ "
                                "'row':{'count':2,'step':[1,0,0]}, 'heading': 90, 'scale': 2}"));
    assert_shown_at(v3(1, 0.1f, 1));
}

static void a_bases_thing_is_moved_copied_and_removed(void **state) {
    (void)state;
    open_based_on(YARD "'props': [{'kind': 'die', 'row': {'count': 3, 'step': [1, 0, 0]}}]}");
    select_near(v3(1, 0, 0));
    assert_true(move_by(v3(0, 0, -2), 0, 2));
    assert_shown_at(v3(1, 0.1f, -2));
    assert_contains(
        editing.history.text,
        quoted_json("{ 'kind': 'die', 'at': [1, 0.05, 0], 'by': [0, 0, -2], 'scale': 2 }"));
    assert_true(changing_copy(&editing));
    assert_shown_at(v3(1.24f, 0.1f, -2));
    select_near(v3(2, 0, 0));
    assert_true(changing_delete(&editing));
    assert_int_equal(count_props(), 3);
    assert_int_equal(built_level()->props.count, 3);
    while (editing_undo(&editing))
        continue;
    assert_shown_at(v3(2, 0.05f, 0));
    assert_int_equal(count_props(), 3);
}

static void an_edit_that_leaves_the_ground_is_refused_at_once(void **state) {
    (void)state;
    open_level(write_level("level.json",
                           YARD "'props': [{'kind': 'die', 'at': [9, 0, 0], 'on_ground': true}]}")
                   .text);
    select_near(v3(9, 0, 0));
    assert_false(move_by(v3(3, 0, 0), 0, 1));
    assert_contains(editing.refusal.text, "off the ground");
    assert_true(editing_is_saved(&editing));
    assert_shown_at(v3(9, 0.05f, 0));
}

static void what_stands_on_the_ground_follows_a_brush(void **state) {
    (void)state;
    write_level("base.json",
                YARD "'props': [{'kind': 'die', 'row': {'count': 2, 'step': [0, 0.1, 0]}}]}");
    open_level(write_level("level.json",
                           "{'base': 'base.json', 'props': [{'kind': 'die', 'at': [0.2, 0, 0]}]}")
                   .text);
    assert_true(raise_ground(BRUSH_RAISE, V3_ZERO, 4, 1));
    assert_int_equal(editing.history.done, 1);
    const Level *level = built_level();
    float top_y = things_ground_y(&editing.things, v3(0, 2, 0));
    assert_near(top_y, 1.5, 0.05);
    for (int i = 0; i < 3; i++)
        assert_near(level->props.items[i].pose.position.y, top_y + (i == 1 ? 0.15 : 0.05), 0.02);
}

static void a_scribble_erases_only_what_it_covers(void **state) {
    (void)state;
    write_level(
        "base.json", YARD
        "'props': [{'kind': 'die', 'at': [0, 0, 0.5], 'row': {'count': 4, 'step': [1, 0, 0]}}]}");
    open_level(write_level("level.json", "{'base': 'base.json', 'props': [{'kind': 'die', 'row': "
                                         "{'count': 4, 'step': [1, 0, 0]}}]}")
                   .text);
    assert_true(changing_erase(&editing,
                               (vec2s[]){{{0.5f, -1}}, {{2.5f, -1}}, {{2.5f, 1}}, {{0.5f, 1}}}, 4));
    assert_int_equal(count_props(), 4);
    LIST_EACH (prop, built_level()->props)
        assert_true(fabsf(prop->pose.position.x - 1.5f) > 1);
    assert_int_equal(count_props(), 4);
}

static void a_sketched_pyramid_neither_floats_nor_overlaps(void **state) {
    (void)state;
    static const char *const KINDS[] = {"apple", "mug", "matchbox", "football"};
    open_level(write_level("level.json", YARD "}").text);
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        Level *kinds = level_load_kinds(KINDS[i], &(Error){""});
        ChosenKind kind = chosen_kind(kinds);
        float x = 3 * (float)i - 5, side = 6 * kind.size_m.x;
        vec3s corners[] = {v3(x, 0, 0), v3(x + side, 0, 0), v3(x + side / 2, 0, side), v3(x, 0, 0)};
        assert_true(sketching_add(&editing, &kind, (GroundStroke){corners, 4, 0}, STROKE_TRIANGLE));
        level_destroy(kinds);
    }
    assert_in_range(built_level()->props.count, 50, 400);
    Faults faults = {0};
    faults_find(&faults, editing.build->sim);
    assert_int_equal(faults.list.count, 0);
    faults_destroy(&faults);
}

static void a_shipped_level_is_edited_as_the_base_of_a_new_one(void **state) {
    (void)state;
    open_level("shrine");
    assert_string_equal(editing.file.path.text, scratch_path("data/levels/my-shrine.json").text);
    assert_contains(editing.history.text, "\"base\": \"shrine\"");
    assert_false(file_exists(editing.file.path.text));
}

static void a_dropped_model_is_copied_in_with_its_files(void **state) {
    (void)state;
    Glb glb = {0};
    glb_node(&glb, GLB_NONE, "'mesh': %d", glb_box(&glb, v3(300, 600, 300), GLB_NONE));
    Path model = glb_write(&glb, "Apple.gltf");
    open_level(write_level("mine/level.json", YARD "}").text);
    char id[128];
    assert_true(adding_model(&editing, model.text, id));
    assert_string_equal(id, "apple-2");
    disk_remove(model.text);
    disk_remove(scratch_path("Apple.bin").text);
    const Level *level = built_level();
    assert_near(bounds_size(level->kinds.items[1].drawn).y, 0.1, 0.001);
    assert_false(adding_model(&editing, scratch_write_text("notes.txt", "").text, id));
    assert_contains(editing.refusal.text, "notes.txt is no model");
}

static void crash_after_a_note(const char *path) {
    open_level(path);
    assert_true(adding_note(&editing, V3_ZERO));
    assert_true(level_file_keep_draft(&editing.file, editing.history.text, &(Error){""}));
    editing_close(&editing);
}

static void work_comes_back_after_a_crash(void **state) {
    (void)state;
    Path path = write_level("level.json", YARD "}");
    crash_after_a_note(path.text);
    open_level(path.text);
    assert_true(editing.was_recovered);
    assert_contains(editing.history.text, "\"notes\"");
    save_level();
    assert_false(file_exists(editing.file.draft.text));
    assert_true(editing_undo(&editing));
    assert_string_equal(editing.history.text, quoted_json(YARD "}"));
}

static void another_programs_change_is_not_overwritten_unasked(void **state) {
    (void)state;
    Error error;
    for (int has_crashed = 0; has_crashed < 2; has_crashed++) {
        Path path = write_level("level.json", YARD "}");
        if (has_crashed)
            crash_after_a_note(path.text);
        else
            open_level(path.text);
        write_level("level.json", YARD "'name': 'Theirs'}");
        if (has_crashed)
            open_level(path.text);
        assert_true(adding_note(&editing, V3_ZERO));
        assert_false(level_file_save(&editing.file, editing.history.text, false, &error));
        assert_contains(error.text, "another program has changed it");
        assert_true(level_file_save(&editing.file, editing.history.text, true, &error));
        if (!has_crashed)
            editing_close(&editing);
    }
}

static void a_file_keeps_its_encoding_its_rights_and_its_link(void **state) {
    (void)state;
    FileData wide = text_to_utf16(quoted_json(YARD "'name': '庭'}"), "\xfe\xff"), saved;
    Path real = scratch_write("wide.json", wide.bytes, wide.size), link = scratch_path("link.json");
    assert_int_equal(chmod(real.text, 0664), 0);
    assert_int_equal(symlink(real.text, link.text), 0);
    open_level(link.text);
    assert_true(adding_note(&editing, V3_ZERO));
    save_level();
    assert_true(disk_entry(real.text).size > (int64_t)wide.size);
    assert_true(editing_undo(&editing));
    save_level();
    assert_true(file_read(real.text, 1, &saved, &(Error){""}));
    assert_int_equal(saved.size, wide.size);
    assert_memory_equal(saved.bytes, wide.bytes, wide.size);
    struct stat status;
    assert_int_equal(stat(real.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0664);
    free(wide.bytes);
    free(saved.bytes);
}

#define TEST(name) cmocka_unit_test_teardown(name, close_level)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_the_numbers_that_change_are_written_again),
        TEST(a_bases_thing_is_moved_copied_and_removed),
        TEST(an_edit_that_leaves_the_ground_is_refused_at_once),
        TEST(what_stands_on_the_ground_follows_a_brush),
        TEST(a_scribble_erases_only_what_it_covers),
        TEST(a_sketched_pyramid_neither_floats_nor_overlaps),
        TEST(a_shipped_level_is_edited_as_the_base_of_a_new_one),
        TEST(a_dropped_model_is_copied_in_with_its_files),
        TEST(work_comes_back_after_a_crash),
        TEST(another_programs_change_is_not_overwritten_unasked),
        TEST(a_file_keeps_its_encoding_its_rights_and_its_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
