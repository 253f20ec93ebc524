// --config: INI files as people write them, and what a mistake in one is told.
#include "core/memory.h"
#include "core/options.h"
#include "overhear.h"
#include "scratch.h"
#include "testing.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    bool stand;
    const char *config, *password, *folder, *level;
    int port;
    double growth;
    OptionSize window;
    OptionList sets;
} Settings;

static Settings parse(Path file, char *flag, char *other_flag) {
    Settings s = {0};
    const Option options[] = {
        {"config", "FILE", "", .text = &s.config, .reads_config = true},
        {"stand", NULL, "", .flag = &s.stand},
        {"wifi-password", "TEXT", "", .text = &s.password},
        {"data-dir", "DIR", "", .text = &s.folder, .path = OPTION_PATH},
        {"level", "LEVEL", "", .text = &s.level, .path = OPTION_NAME_OR_PATH},
        {"port", "N", "", .integer = &s.port, .max = 9999},
        {"growth", "N", "", .number = &s.growth, .max = 10},
        {"window", "WxH", "", .size = &s.window, .max = 999},
        {"set", "X", "", .list = &s.sets},
    };
    char *argv[] = {"roll", flag ? flag : "a", "--config", file.text,
                    other_flag ? other_flag : "b"};
    options_parse(&(Program){"roll", "", "", options, COUNT_OF(options), 0, 2, NULL},
                  COUNT_OF(argv), argv);
    return s;
}

static Settings read_text(const char *text) {
    return parse(scratch_write_text("stand.ini", text), NULL, NULL);
}

static void reads_the_same_however_it_is_written(void **state) {
    (void)state;
    const char *texts[] = {
        "stand = yes\nport = 80\nwifi-password = Big ball\nwindow = 64x48\n",
        "\ufeffformat=1\r\nstand=true\r\nport=80\r\nwifi-password=Big ball\r\nwindow=64x48",
        "stand: On\rport: 80\rwifi-password: Big ball\rwindow: 64 X 48\r",
        "# caf\xe9\n; port = 1\nstand = 1 ; a\nport = 80\t# b\nwifi-password = Big ball "
        "#c\nwindow=64x48",
        "stand = \"YES\"\nport = '80' ; it's so\nwifi-password = “Big ball” # “so”\nwindow = "
        "‘64x48’",
        "[Stand] ; here\n  STAND\u00a0=\u3000yes\n\tPort = 80 \n[net]\n   WiFi_Password = Big "
        "ball\u00a0\n"
        "  Window=64x48\n",
        "--stand # note: on\n--port=80\n–wifi password = Big ball\n-window = 64x48\nlevel =\n\x1a",
    };
    static const uint16_t wide[] =
        u"\ufeffstand\r\nport=80\r\nwifi-password=Big ball\r\nwindow=64x48";
    for (int i = 0; i <= COUNT_OF(texts); i++) {
        Settings s = i < COUNT_OF(texts)
                         ? read_text(texts[i])
                         : parse(scratch_write("w.ini", wide, sizeof wide - 2), NULL, NULL);
        require(s.stand && s.port == 80 && s.window.width == 64 && s.window.height == 48 &&
                    !s.level,
                "form %d", i);
        assert_string_equal(s.password, "Big ball");
    }
    assert_false(read_text("stand = off").stand || read_text("stand = No").stand ||
                 read_text("").stand);
}

static void a_password_survives(void **state) {
    (void)state;
    const char *cases[][2] = {
        {" a#b;c", "a#b;c"},
        {"#abc", "#abc"},
        {" \"a #b ;c\" ; d", "a #b ;c"},
        {" ' a '", " a "},
        {" it's=a:\"b\"", "it's=a:\"b\""},
        {" \"say \"hi\"\"", "say \"hi\""},
        {" C:\\new%20", "C:\\new%20"},
        {" ころころ", "ころころ"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            read_text(paths_format("wifi-password =%s\n", cases[i][0]).text).password, cases[i][1]);
    Settings s = read_text(paths_format("#%0900d\nwifi-password = %0900d\nport = 80\n", 1, 2).text);
    assert_true(strlen(s.password) == 900 && s.port == 80);
}

static void flags_win_wherever_they_stand(void **state) {
    (void)state;
    Path file =
        scratch_write_text("a.ini", "port = 1\nstand = no\ngrowth = 2.5\nset = a\nset = b\n");
    Settings s = parse(file, "--port=2", "--stand");
    assert_true(s.port == 2 && s.stand && s.growth == 2.5 && s.sets.count == 2);
    s = parse(file, "--set=c", NULL);
    assert_true(s.port == 1 && s.sets.count == 1);
}

static void paths_start_from_the_file(void **state) {
    (void)state;
    Settings s = read_text("data-dir = data\nlevel = room-3min");
    assert_string_equal(s.folder, scratch_path("data").text);
    assert_string_equal(s.level, "room-3min");
    s = read_text("data-dir = /data\nlevel = mine.json");
    assert_string_equal(s.folder, "/data");
    assert_string_equal(s.level, scratch_path("mine.json").text);
    setenv("HOME", "/home/ann", 1);
    assert_string_equal(read_text("data-dir = ~/data").folder, "/home/ann/data");
}

static void names_a_mistake_with_its_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"prot = 80", "no setting \"prot\" (did you mean \"port\"?)"},
        {"Stand = no", "stand is already set on line 1"},
        {"port = 10000", "port takes a whole number from 0 to 9999, not \"10000\""},
        {"port =", "port takes a whole number"},
        {"port", "write port = N"},
        {"port 80", "write KEY = VALUE"},
        {"[net", "write KEY = VALUE"},
        {"growth = 1,5", "not \"1,5\": write decimals with a point"},
        {"wifi-password = #secret", "put a value in quotes"},
        {"wifi-password = \"secret", "the quotes are not closed"},
        {"wifi-password = secret\xe9", "save the file as UTF-8"},
        {"config = b.ini", "one file cannot name another"},
        {"format = 2", "newer format"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Path file =
            scratch_write_text("bad.ini", paths_format("stand\r\n\r\n%s\r\n", cases[i][0]).text);
        fflush(stdout);
        overhear_start();
        pid_t child = fork();
        if (child == 0) {
            parse(file, "--port=1", NULL);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        const char *heard = overhear_stop();
        assert_contains(heard, "bad.ini:3: ");
        assert_contains(heard, cases[i][1]);
        assert_null(strstr(heard, "secret"));
        assert_int_equal(WEXITSTATUS(status), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_same_however_it_is_written),
        cmocka_unit_test(a_password_survives),
        cmocka_unit_test(flags_win_wherever_they_stand),
        cmocka_unit_test(paths_start_from_the_file),
        cmocka_unit_test(names_a_mistake_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
