// The operator's changes: what lasts, what gives way to a new flag, and what is refused.
#include "core/file.h"
#include "core/memory.h"
#include "core/random.h"
#include "platform/clock.h"
#include "scratch.h"
#include "stand/settings/settings.h"
#include "testing.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static StandSettings rules;
static Overrides *overrides;
static Error error;

static void restart(const char *folder, int volume) {
    overrides_close(overrides);
    rules = STAND_SETTINGS_DEFAULT;
    rules.volume = volume;
    rules.wifi_name = "Hall";
    overrides = folder ? overrides_open(&rules, scratch_path(folder).text) : NULL;
}

static void change(const char *name, const char *value) {
    require(overrides_make(overrides, &(Override){name, value}, 1, &error), "%s", error.text);
}

static void assert_file(Path path, const char *text) {
    FileData file;
    require(file_read(path.text, 1, &file, &error), "%s", error.text);
    assert_string_equal(file.bytes, text);
    free(file.bytes);
}

static void the_latest_edit_wins(void **state) {
    (void)state;
    restart("wins", 80);
    change("volume", "30");
    change("stick-ratio", "0.0064");
    change("wifi-name", "");
    restart("wins", 80);
    assert_true(rules.volume == 30 && rules.stick_ratio == 0.0064 && !rules.wifi_name);
    restart("wins", 60);
    assert_true(rules.volume == 60 && rules.stick_ratio == 0.0064);
    restart("wins", 80);
    assert_int_equal(rules.volume, 80);
    change("wifi-name", NULL);
    assert_string_equal(rules.wifi_name, "Hall");
    restart("wins", 80);
    assert_string_equal(rules.wifi_name, "Hall");
    assert_null(overrides_warning(overrides));
    struct stat status;
    assert_int_equal(stat(scratch_path("wins/amendments.ini").text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void opens_format_1(void **state) {
    (void)state;
    scratch_write_text("first/amendments.ini", "format = 1\n[changed]\nwifi-name = \"%22A%22\"\n"
                                               "[overrode]\nwifi-name = \"Hall\"\n");
    restart("first", 80);
    assert_string_equal(rules.wifi_name, "\"A\"");
}

static void any_text_comes_back(void **state) {
    (void)state;
    Random random = {1};
    const char tricky[] = " \t\r\n\"'#;%41=[\\\x1a\xef\xbb\xbf";
    for (int trial = 0; trial < 20; trial++) {
        char text[400] = "";
        for (int i = 0, size = 1 + trial * trial; i < size; i++)
            text[i] = trial % 2 ? tricky[random_below(&random, sizeof tricky - 1)]
                                : (char)(1 + random_below(&random, 255));
        restart("texts", 80);
        change("level", text);
        restart("texts", 80);
        assert_string_equal(rules.level, text);
    }
}

static void refuses_what_cannot_be(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"volum", "1", "did you mean \"volume\""},
        {"port", "1", "no setting \"port\""},
        {"volume", "101", "from 0 to 100"},
        {"volume", "", "whole number"},
        {"growth", "nan", "a number from"},
        {"wifi-name", "ころころころころころこ", "at most 32 bytes"},
        {"wifi-password", "secret7", "8 to 63"},
        {"wifi-password", "secret7890123456789012345678901234567890123456789012345678901234",
         "8 to 63"},
    };
    restart("refused", 80);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_false(overrides_make(
            overrides, (Override[]){{"volume", "5"}, {cases[i][0], cases[i][1]}}, 2, &error));
        assert_contains(error.text, cases[i][2]);
        assert_null(strstr(error.text, "secret"));
    }
    assert_true(rules.volume == 80 && !rules.wifi_password);
    change("wifi-password", "abcdef7890123456789012345678901234567890123456789012345678901234");
}

static void leaves_a_damaged_or_newer_file_alone(void **state) {
    (void)state;
    const char *texts[] = {
        "format = 2\n", "\x01\x02 \x03", "[changed]\nvolume = 30\n",
        "[changed]\nvolume = 30\ngrowth = x\n[overrode]\nvolume = 80\ngrowth = 0"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Path path = scratch_write_text("bad/amendments.ini", texts[i]);
        restart("bad", 80);
        assert_int_equal(rules.volume, 80);
        change("volume", "10");
        assert_int_equal(rules.volume, 10);
        require(overrides_warning(overrides), "no warning of file %d", i);
        assert_contains(overrides_warning(overrides), "amendments.ini:");
        assert_file(path, texts[i]);
        unlink(path.text);
        change("growth", "2");
        assert_null(overrides_warning(overrides));
    }
}

static void a_change_on_a_full_disk_holds_and_is_saved_once_there_is_room(void **state) {
    (void)state;
    restart("full", 80);
    change("volume", "30");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max});
    bool made = overrides_make(overrides, &(Override){"volume", "40"}, 1, &error);
    bool saved = overrides_are_saved(overrides, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(file_exists(scratch_path("full/amendments.ini.part").text));
    assert_true(made && rules.volume == 40 && !saved);
    while (!overrides_are_saved(overrides, &error))
        clock_sleep(0.01);
    restart("full", 80);
    assert_int_equal(rules.volume, 40);
}

static void an_empty_level_is_refused_by_name(void **state) {
    (void)state;
    scratch_write_text("empty/amendments.ini",
                       "format = 1\n[changed]\nlevel = \"\"\n[overrode]\nlevel = \"\"\n");
    restart("empty", 80);
    assert_contains(overrides_warning(overrides), "amendments.ini:3: level is empty");
    assert_false(overrides_make(overrides, &(Override){"level", ""}, 1, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_level_is_refused_by_name),

        cmocka_unit_test(the_latest_edit_wins),
        cmocka_unit_test(opens_format_1),
        cmocka_unit_test(any_text_comes_back),
        cmocka_unit_test(refuses_what_cannot_be),
        cmocka_unit_test(leaves_a_damaged_or_newer_file_alone),
        cmocka_unit_test(a_change_on_a_full_disk_holds_and_is_saved_once_there_is_room),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    restart(NULL, 0);
    return failures;
}
