// Who gets into the operator's page, and who does not.
#include "overhear.h"
#include "scratch.h"
#include "server/certificate.h"
#include "testing.h"
#include "website.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <sys/stat.h>

static const char *const READS[] = {"state",      "block-list",  "plan", "rounds",
                                    "scores.csv", "scores.json", "codes"};
static const char *const CHANGES[] = {"sign-out",     "skip",         "remove", "rename",
                                      "house",        "rename-score", "close",  "settings",
                                      "delete-score", "block-list",   "check"};

static const Asking AT_MACHINE = {.from = "127.0.0.1", .host = "localhost:47471", .plain = true};

static void expect_of_each(Website *website, Asking asking, int read_status, int change_status) {
    for (int i = 0; i < COUNT_OF(READS) + COUNT_OF(CHANGES); i++) {
        bool reads = i < COUNT_OF(READS);
        Path path = paths_format("/operator/%s", reads ? READS[i] : CHANGES[i - COUNT_OF(READS)]);
        asking.path = path.text;
        asking.body = reads ? NULL : "{}";
        int status = website_ask(website, asking);
        if (status != (reads ? read_status : change_status))
            fail_msg("%s gave %d: %s", path.text, status, website->reply.body.bytes);
    }
    assert_false(website->site.told_to_quit);
}

static Path pin_path(const Website *website) {
    return paths_format("%s/" PIN_FILE, website->folder.text);
}

static unsigned mode_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static void nothing_without_a_pass(void **state) {
    Website *website = *state;
    expect_of_each(website, (Asking){0}, 401, 401);
    expect_of_each(website, AT_MACHINE, 401, 401);
    website_sign_in(website);
    Path forged = paths_format("%s", website->cookie);
    char *last = forged.text + strlen(forged.text) - 1;
    *last = *last == '0' ? '1' : '0';
    expect_of_each(website, (Asking){.cookie = forged.text}, 401, 401);
    Path crowded = paths_format("a=b; %s; %s; c", forged.text, website->cookie);
    assert_int_equal(ASK(website, .path = "/operator/state", .cookie = crowded.text), 200);
}

static void plain_http_from_elsewhere_is_pointed_to_https(void **state) {
    Website *website = *state;
    assert_int_equal(website_guess(website, NULL, AT_MACHINE), 200);
    expect_of_each(website, (Asking){.plain = true}, 303, 403);
    assert_int_equal(website_guess(website, NULL, (Asking){.plain = true}), 403);
    const char *const hosts[] = {(STAND_ADDRESS ":47471"),
                                 "localhost:47471",
                                 "127.0.0.1",
                                 "evil.test",
                                 "a\r\nSet-Cookie: b",
                                 ""};
    for (int i = 0; i < COUNT_OF(hosts); i++) {
        assert_int_equal(ASK(website, .plain = true, .host = hosts[i]), 303);
        assert_string_equal(website->reply.location, "https://" STAND_ADDRESS ":47472/operator");
    }
    assert_int_equal(ASK(website, .path = "/pages/operator.html", .plain = true), 404);
    assert_int_equal(ASK(website, .path = "/board", .plain = true, .host = "stand.local"), 200);
}

static void only_the_stands_own_names_are_answered(void **state) {
    Website *website = *state;
    website_sign_in(website);
    expect_of_each(website, (Asking){.host = "rebound.test:47472"}, 403, 403);
    const char *const strange[] = {"rebound.test",        "localhost.rebound.test", "192.0.2.9", "",
                                   "192.0.2.1.evil.test", "192.0.2.1:1@evil.test"};
    for (int i = 0; i < COUNT_OF(strange); i++) {
        assert_int_equal(ASK(website, .host = strange[i]), 403);
        assert_int_equal(ASK(website, .host = strange[i], .from = "127.0.0.1", .plain = true), 403);
    }
    const char *const local[] = {"localhost:47472", "LOCALHOST", "127.0.0.1:9000"};
    for (int i = 0; i < COUNT_OF(local); i++) {
        assert_int_equal(ASK(website, .host = local[i]), 403);
        assert_int_equal(ASK(website, .host = local[i], .from = "127.0.0.1"), 200);
    }
}

static void an_own_certificate_adds_its_names(void **state) {
    Website *website = *state;
    Certificate own;
    Error error;
    require(certificate_obtain(&own, NULL, &website->addresses, &error), "%s", error.text);
    X509_EXTENSION_free(
        X509_delete_ext(own.leaf, X509_get_ext_by_NID(own.leaf, NID_subject_alt_name, -1)));
    X509_EXTENSION *names =
        X509V3_EXT_conf_nid(NULL, NULL, NID_subject_alt_name, "DNS:stand.example.test");
    assert_true(X509_add_ext(own.leaf, names, -1) && X509_sign(own.leaf, own.key, EVP_sha256()));
    FILE *file = fopen(paths_format("%s/" CERTIFICATE_OWN_FILE, website->folder.text).text, "w");
    require(file, "cannot write the certificate");
    PEM_write_PrivateKey(file, own.key, NULL, NULL, 0, NULL, NULL);
    PEM_write_X509(file, own.leaf);
    fclose(file);
    X509_EXTENSION_free(names);
    certificate_destroy(&own);

    const char *name = "Stand.example.test:47472";
    assert_int_equal(ASK(website, .host = name), 403);
    website_restart(website);
    assert_int_equal(website_guess(website, NULL, (Asking){.host = name}), 200);
    assert_int_equal(ASK(website, .host = "other.example.test"), 403);
    assert_int_equal(ASK(website, .host = ".example.test"), 403);
    assert_int_equal(ASK(website, .host = name, .from = "127.0.0.1", .plain = true), 403);
    assert_int_equal(ASK(website, .host = name, .plain = true), 303);
    assert_string_equal(website->reply.location, "https://Stand.example.test:47472/operator");
}

static void changes_come_only_from_the_page_itself(void **state) {
    Website *website = *state;
    website_sign_in(website);
    const char *const origins[] = {"https://evil.test", "null", "http://" STAND_ADDRESS ":47472",
                                   "https://" STAND_ADDRESS ":4747",
                                   "https://" STAND_ADDRESS ":47472.evil.test"};
    for (int i = 0; i < COUNT_OF(origins); i++) {
        expect_of_each(website, (Asking){.origin = origins[i]}, 403, 403);
        assert_int_equal(website_guess(website, NULL, (Asking){.origin = origins[i]}), 403);
    }
    expect_of_each(website, (Asking){.origin = ""}, 200, 403);
    expect_of_each(website, (Asking){.type = "text/plain"}, 200, 415);
    assert_int_equal(ASK(website, .path = "/operator/close"), 405);
    assert_int_equal(ASK(website, .path = "/operator/close", .body = "[]"), 400);
    assert_int_equal(ASK(website, .path = "/operator/close", .body = "{"), 400);
    assert_false(website->site.told_to_quit);
    assert_int_equal(ASK(website, .path = "/operator/close", .body = "{}"), 200);
    assert_true(website->site.told_to_quit);
}

static void guesses_are_limited_for_each_address(void **state) {
    Website *website = *state;
    const char *const wrong[] = {"", "1234567", "123456789", "abcdefgh", "１２３４５６７８"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(website_guess(website, wrong[i], (Asking){0}), 403);
    assert_int_equal(website_guess(website, NULL, (Asking){0}), 429);
    assert_string_equal(website->cookie, "");

    // An hour of trying earns it one guess a minute, and shuts nobody else out.
    int heard = 0;
    for (int second = 0; second < 3600; second++) {
        double now_s = ++website->moment.now_s;
        heard += pin_try(&website->site.pin, "x", 77, now_s) == PIN_WRONG;
        assert_int_equal(pin_try(&website->site.pin, website->site.pin.digits, 78, now_s),
                         PIN_RIGHT);
    }
    assert_in_range(heard, 60, 65);
    website_sign_in(website);
}

static void guesses_are_limited_overall_but_loopback_gets_in(void **state) {
    Website *website = *state;
    Pin *pin = &website->site.pin;
    int heard = 0;
    for (uint32_t guess = 0; guess < 36000; guess++) {
        website->moment.now_s += 0.1;
        heard += pin_try(pin, "x", 0x0a00000a + (guess << 8), website->moment.now_s) == PIN_WRONG;
    }
    assert_in_range(heard, 360, 390);
    pin_try(pin, "x", 9, website->moment.now_s);
    assert_int_equal(website_guess(website, NULL, (Asking){0}), 429);
    assert_int_equal(website_guess(website, NULL, AT_MACHINE), 200);

    double now_s = website->moment.now_s;
    for (int i = 0; i < 10; i++)
        assert_int_equal(pin_try_at_keyboard(pin, "x", now_s), PIN_WRONG);
    assert_int_equal(pin_try_at_keyboard(pin, pin->digits, now_s), PIN_TOO_MANY_GUESSES);
    for (int i = 0; i < 10; i++)
        assert_int_equal(website_guess(website, "x", AT_MACHINE), 403);
    assert_int_equal(website_guess(website, NULL, AT_MACHINE), 429);
    assert_int_equal(pin_try_at_keyboard(pin, pin->digits, now_s + 4), PIN_RIGHT);
}

static void a_pass_lasts_until_it_is_given_up(void **state) {
    Website *website = *state;
    assert_int_equal(website_guess(website, NULL, AT_MACHINE), 200);
    assert_contains(website->reply.set_cookie, "; HttpOnly; SameSite=Strict");
    assert_null(strstr(website->reply.set_cookie, "Secure"));
    website_sign_in(website);
    assert_contains(website->reply.set_cookie, "; HttpOnly; SameSite=Strict; Secure");
    Path pass = paths_format("%s", website->cookie);
    FileData kept;
    assert_true(file_read(website->site.sign_ins.path.text, 1, &kept, &(Error){""}));
    assert_null(strstr(kept.bytes, strchr(pass.text, '=') + 1));
    free(kept.bytes);

    website_restart(website);
    website->unix_s += PASS_LIFE_S - 1;
    assert_int_equal(ASK(website, .path = "/operator/state"), 200);
    website->unix_s += 2;
    assert_int_equal(ASK(website, .path = "/operator/state"), 401);
    website->unix_s -= 2;
    assert_int_equal(ASK(website, .path = "/operator/sign-out", .body = "{}"), 200);
    assert_contains(website->reply.set_cookie, "Max-Age=0");
    assert_int_equal(ASK(website, .path = "/operator/state", .cookie = pass.text), 401);
    website_restart(website);
    assert_int_equal(ASK(website, .path = "/operator/state", .cookie = pass.text), 401);

    for (int i = 0; i < 2 * SIGN_INS_MOST; i++)
        assert_int_equal(website_guess(website, NULL, (Asking){.cookie = ""}), 200);
    website_restart(website);
    assert_int_equal(ASK(website, .path = "/operator/state"), 200);
    assert_int_equal(remove(pin_path(website).text), 0);
    website_restart(website);
    assert_int_equal(ASK(website, .path = "/operator/state"), 401);
}

static void the_pin_is_private_and_lasts(void **state) {
    Website *website = *state;
    Path first = paths_format("%s", website->site.pin.digits), path = pin_path(website);
    assert_int_equal(strspn(first.text, "0123456789"), 8);
    assert_int_equal(mode_of(path.text), 0600);
    overhear_start();
    website_restart(website);
    int status = website_guess(website, NULL, (Asking){0});
    website_guess(website, "7654321", (Asking){0});
    const char *log = overhear_stop();
    assert_int_equal(status, 200);
    assert_string_equal(website->site.pin.digits, first.text);
    assert_contains(log, "wrong PIN from " GUEST_ADDRESS);
    assert_false(strstr(log, first.text) || strstr(log, "7654321") ||
                 strstr(log, strchr(website->cookie, '=') + 1));

    static const uint16_t UTF16[] = u"\ufeff1234 5678\r\n";
    assert_true(file_write(path.text, UTF16, sizeof UTF16 - 2, &(Error){""}));
    chmod(path.text, 0644);
    website_restart(website);
    assert_string_equal(website->site.pin.digits, "12345678");
    assert_int_equal(mode_of(path.text), 0600);

    assert_true(file_write(path.text, "1234\n", 5, &(Error){""}));
    overhear_start();
    website_restart(website);
    assert_contains(overhear_stop(), "should hold eight digits");
    assert_int_equal(strspn(website->site.pin.digits, "0123456789"), 8);
    assert_true(file_exists(paths_format("%s.old", path.text).text));
}

static void a_folder_that_cannot_be_written_still_gives_a_pin(void **state) {
    (void)state;
    Path blocked = paths_format("%s/data", scratch_write_text("runtime/a-file", "").text);
    setenv("XDG_RUNTIME_DIR", scratch_path("runtime").text, true);
    static Pin pin;
    overhear_start();
    pin_open(&pin, blocked.text);
    assert_contains(overhear_stop(), "it is tried again while the game runs");
    Path path = pin.path;
    assert_contains(path.text, scratch_path("runtime").text);
    assert_int_equal(mode_of(path.text), 0600);
    pin_close(&pin);
    assert_false(file_exists(path.text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SITE(nothing_without_a_pass),
        WITH_SITE(plain_http_from_elsewhere_is_pointed_to_https),
        WITH_SITE(only_the_stands_own_names_are_answered),
        WITH_SITE(an_own_certificate_adds_its_names),
        WITH_SITE(changes_come_only_from_the_page_itself),
        WITH_SITE(guesses_are_limited_for_each_address),
        WITH_SITE(guesses_are_limited_overall_but_loopback_gets_in),
        WITH_SITE(a_pass_lasts_until_it_is_given_up),
        WITH_SITE(the_pin_is_private_and_lasts),
        cmocka_unit_test(a_folder_that_cannot_be_written_still_gives_a_pin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
