// Levels as zips: our own, those that people make by hand, and those that mean harm.
#include "core/file.h"
#include "glb.h"
#include "level/user_levels.h"
#include "package.h"
#include "quoted.h"
#include "scratch.h"
#include "testing.h"

#include <sys/stat.h>
#include <zip.h>

static const char LEVEL[] = "{\"name\": \"Yard\", \"author\": \"Ann\", \"ball\": {}, \"scenery\": "
                            "[{\"box\": [9, 1, 9], \"at\": [0, -0.5, 0]}]}";

typedef struct {
    const char *name, *text;
    unsigned mode; // as Unix has it; 0 for a plain file
} ZipEntry;

static Path write_zip(const ZipEntry *entries) {
    Path path = scratch_path("given.zip");
    zip_t *zip = zip_open(path.text, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; entries->name; entries++) {
        zip_int64_t index = zip_file_add(
            zip, entries->name, zip_source_buffer(zip, entries->text, strlen(entries->text), 0), 0);
        if (entries->mode)
            zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
                                             entries->mode << 16);
    }
    assert_int_equal(zip_close(zip), 0);
    return path;
}

static int empty_data_folder(void **state) {
    (void)state;
    disk_remove(scratch_path("data").text);
    return 0;
}

static Path install(Path zip) {
    Path level;
    Error error;
    require(package_install(zip.text, scratch_path("data").text, &level, &error), "%s", error.text);
    return level;
}

static void assert_refused(Path zip, const char *reason) {
    Error error;
    assert_false(package_install(zip.text, scratch_path("data").text, &(Path){""}, &error));
    assert_contains(error.text, zip.text);
    assert_contains(error.text, reason);
    assert_int_equal(remove(scratch_path("data/levels").text), 0); // only an empty folder can be
}

static void a_level_travels_with_its_base_and_its_models(void **state) {
    (void)state;
    Glb glb = {0};
    glb_node(&glb, GLB_NONE, "'mesh': %d", glb_box(&glb, v3(0.1f, 0.2f, 0.1f), GLB_NONE));
    scratch_write_text("maker/yard.json", LEVEL);
    Path path = scratch_write_text(
        "maker/my 庭/level.json",
        quoted_json("{'base': '../yard.json', 'kinds': {'toy': {'model': 'toy.gltf'}}, 'props': "
                    "[{'kind': 'toy', 'at': [1, 0, 0]}, {'kind': 'apple', 'at': [2, 0, 0]}]}"));
    glb_write(&glb, "maker/my 庭/toy.gltf");
    scratch_write_text("maker/diary.txt", "not for sharing");
    Error error;
    Level *made = level_load(path.text, &error);
    require(made && package_export(path.text, scratch_path("sent.zip").text, &error), "%s",
            error.text);
    disk_remove(scratch_path("maker").text);

    Path installed = install(scratch_path("sent.zip"));
    Level *level = level_load(installed.text, &error);
    require(level, "%s", error.text);
    assert_int_equal(level->fingerprint, made->fingerprint);
    assert_false(file_exists(scratch_path("data/levels/level/diary.txt").text));
    assert_string_equal(install(scratch_path("sent.zip")).text, installed.text);
    level_destroy(made);
    level_destroy(level);
}

static void an_export_spares_other_files_and_is_known_to_install(void **state) {
    (void)state;
    Error error;
    Path base = scratch_write_text("yard.json", LEVEL),
         zip = scratch_write_text("photos.zip", "mine");
    assert_false(package_export(base.text, zip.text, &error));
    assert_contains(error.text, "another file is there");
    Path level = scratch_write_text("far.json", quoted_json("{'base': '%s'}", base.text));
    assert_false(package_export(level.text, scratch_path("far.zip").text, &error));
    assert_contains(error.text, "which is not in the zip");
    assert_false(file_exists(scratch_path("far.zip").text));
}

static void a_folder_that_was_zipped_by_hand_installs_and_replaces_nothing(void **state) {
    (void)state;
    Path first = install(write_zip((ZipEntry[]){{"Yard/", "", 0},
                                                {"__MACOSX/Yard/._yard.json", "x", 0},
                                                {"Yard/kinds.json", "{\"kinds\": {}}", 0},
                                                {"Yard/yard.json", LEVEL, 0},
                                                {0}}));
    Path second = install(
        write_zip((ZipEntry[]){{"Yard\\yard.json", quoted_json("{'base': 'shrine'}"), 0}, {0}}));
    assert_string_not_equal(first.text, second.text);
    UserLevels levels = {0};
    user_levels_refresh(&levels, scratch_path("data").text);
    assert_int_equal(levels.listed.count, 2);
    assert_string_equal(levels.levels.items[0].author, "Ann");
    user_levels_destroy(&levels);
}

static void the_first_format_installs(void **state) {
    (void)state;
    assert_contains(install(paths_format(SOURCE_ROOT "/tests/unit/samples/level-1.zip")).text,
                    "/levels/orchard/orchard.json");
}

static void no_name_leads_out_of_the_folder(void **state) {
    (void)state;
    const char *const names[] = {"../escaped.json",  "a/../../../escaped.json",
                                 "..\\escaped.json", scratch_path("escaped.json").text,
                                 "C:escaped.json",   "a/NUL.txt"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_refused(write_zip((ZipEntry[]){{"yard.json", LEVEL, 0}, {names[i], LEVEL, 0}, {0}}),
                       "would lead outside");
    assert_refused(write_zip((ZipEntry[]){
                       {USER_LEVELS_MANIFEST, "{\"level\": \"../../../yard.json\"}", 0}, {0}}),
                   "leads outside the zip");
    assert_false(file_exists(scratch_path("escaped.json").text));
}

static void a_link_or_a_program_becomes_a_plain_file(void **state) {
    (void)state;
    Path level = install(write_zip((ZipEntry[]){
        {"yard.json", LEVEL, 0}, {"link", "../../..", 0120777}, {"run.sh", "true", 0104755}, {0}}));
    assert_int_equal(disk_entry_itself(paths_beside(level.text, "link").text).type, DISK_FILE);
    struct stat status;
    assert_int_equal(stat(paths_beside(level.text, "run.sh").text, &status), 0);
    assert_int_equal(status.st_mode & 07111, 0);
}

static void a_level_may_not_use_the_installers_own_files(void **state) {
    (void)state;
    scratch_write_text("private.json", LEVEL);
    assert_refused(
        write_zip((ZipEntry[]){{"yard.json", "{\"base\": \"../../../private.json\"}", 0}, {0}}),
        "which is not in the zip");
}

// The size that the central directory gives for the first file.
static Path with_stated_size(Path zip, uint32_t size) {
    FileData data;
    assert_true(file_read(zip.text, 8, &data, &(Error){""}));
    for (size_t at = 0; at + 28 < data.size; at++) {
        for (int i = 0; i < 4 && memcmp(data.bytes + at, "PK\1\2", 4) == 0; i++)
            data.bytes[at + 24 + (size_t)i] = (char)(size >> 8 * i);
    }
    Path path = scratch_write("given.zip", data.bytes, data.size);
    free(data.bytes);
    return path;
}

static void too_large_a_zip_is_refused(void **state) {
    (void)state;
    const uint32_t over = (PACKAGE_LIMIT_MIB << 20) + 1;
    assert_refused(with_stated_size(write_zip((ZipEntry[]){{"yard.json", LEVEL, 0}, {0}}), over),
                   "over the limit of 256 MiB");
    static char zeros[1 << 20];
    memset(zeros, '0', sizeof zeros - 1);
    assert_refused(with_stated_size(write_zip((ZipEntry[]){{"yard.json", zeros, 0}, {0}}), 10),
                   "damaged");
    static ZipEntry many[PACKAGE_MOST_FILES + 2];
    static char names[PACKAGE_MOST_FILES + 1][8];
    for (int i = 0; i <= PACKAGE_MOST_FILES; i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        many[i] = (ZipEntry){names[i], "", 0};
    }
    assert_refused(write_zip(many), "or 1000 files");
}

static void what_is_no_level_is_named(void **state) {
    (void)state;
    assert_refused(scratch_write_text("half.zip", "PK\3\4"), "not a whole zip");
    assert_refused(write_zip((ZipEntry[]){{"photo.jpg", "", 0}, {0}}), "no level");
    assert_refused(write_zip((ZipEntry[]){{"a.json", LEVEL, 0}, {"b.json", LEVEL, 0}, {0}}),
                   "several levels");
    assert_refused(write_zip((ZipEntry[]){{"a.json", "{\"ball\": 3}", 0}, {0}}),
                   ".zip: a.json: ball");
    assert_refused(write_zip((ZipEntry[]){{USER_LEVELS_MANIFEST, "{\"format\": 2}", 0}, {0}}),
                   "format");
}

#define TEST(name) cmocka_unit_test_setup(name, empty_data_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_level_travels_with_its_base_and_its_models),
        TEST(an_export_spares_other_files_and_is_known_to_install),
        TEST(a_folder_that_was_zipped_by_hand_installs_and_replaces_nothing),
        TEST(the_first_format_installs),
        TEST(no_name_leads_out_of_the_folder),
        TEST(a_link_or_a_program_becomes_a_plain_file),
        TEST(a_level_may_not_use_the_installers_own_files),
        TEST(too_large_a_zip_is_refused),
        TEST(what_is_no_level_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
