#include "stand/settings/wifi_code.h"
#include "testing.h"

static void check(const char *name, const char *password, const char *expected) {
    WifiCode code = wifi_code(name, password);
    assert_string_equal(code.text, expected);
}

static void special_characters_are_escaped(void **state) {
    (void)state;
    check("Café ころ", "secret12", "WIFI:T:WPA;S:Café ころ;P:secret12;;");
    check("a;b", "\\;,:\"", "WIFI:T:WPA;S:a\\;b;P:\\\\\\;\\,\\:\\\";;");
}

static void no_password_is_an_open_network_and_no_name_is_no_code(void **state) {
    (void)state;
    check("hall", NULL, "WIFI:T:nopass;S:hall;;");
    check("hall", "", "WIFI:T:nopass;S:hall;;");
    check(NULL, "secret12", "");
    check("", "secret12", "");
}

static void the_longest_fits_and_a_longer_is_not_cut_short(void **state) {
    (void)state;
    char colons[66] = {0};
    memset(colons, ':', 65);
    WifiCode code = wifi_code(colons + 33, colons + 1);
    assert_int_equal(strlen(code.text), strlen("WIFI:T:WPA;S:;P:;;") + 64 + 128);
    check(colons + 32, NULL, "");
    check("hall", colons, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(special_characters_are_escaped),
        cmocka_unit_test(no_password_is_an_open_network_and_no_name_is_no_code),
        cmocka_unit_test(the_longest_fits_and_a_longer_is_not_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
