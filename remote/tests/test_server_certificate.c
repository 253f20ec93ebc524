#include "core/file.h"
#include "link_test.h"

#include <arpa/inet.h>
#include <openssl/x509v3.h>
#include <sys/stat.h>

// The address only goes into the certificate; no socket is opened.
static Certificate obtain(const char *folder, const char *address) {
    Addresses addresses = {.items = {address_from_number(inet_addr(address)),
                                     address_from_number(inet_addr("127.0.0.1"))},
                           .count = 2};
    Certificate certificate;
    Error error;
    assert_true(certificate_obtain(&certificate, folder, &addresses, &error));
    assert_int_equal(X509_check_private_key(certificate.leaf, certificate.key), 1);
    return certificate;
}

static bool is_obtained_again(const Certificate *first, const char *folder, const char *address) {
    Certificate second = obtain(folder, address);
    bool same = X509_cmp(first->leaf, second.leaf) == 0;
    certificate_destroy(&second);
    return same;
}

static void it_is_what_phones_demand(void **state) {
    (void)state;
    Certificate certificate = obtain(NULL, "192.0.2.7");
    X509 *leaf = certificate.leaf;
    assert_true(EVP_PKEY_is_a(certificate.key, "EC") && EVP_PKEY_get_bits(certificate.key) == 256);
    assert_int_equal(X509_check_ip_asc(leaf, "192.0.2.7", 0), 1);
    assert_int_equal(X509_check_ip_asc(leaf, "127.0.0.1", 0), 1);
    assert_int_equal(X509_get_extended_key_usage(leaf), XKU_SSL_SERVER);
    assert_int_equal(X509_get_key_usage(leaf), KU_DIGITAL_SIGNATURE);
    int days, seconds;
    ASN1_TIME_diff(&days, &seconds, X509_get0_notBefore(leaf), X509_get0_notAfter(leaf));
    assert_in_range(days, 365, 824);
    certificate_destroy(&certificate);
}

static void it_is_kept_private_until_the_address_changes(void **state) {
    (void)state;
    Path folder = link_test_make_folder();
    Certificate first = obtain(folder.text, "192.0.2.7");
    struct stat status;
    assert_int_equal(stat(paths_format("%s/" CERTIFICATE_FILE, folder.text).text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_true(is_obtained_again(&first, folder.text, "192.0.2.7"));
    assert_false(is_obtained_again(&first, folder.text, "192.0.2.8"));
    certificate_destroy(&first);
    link_test_remove_folder(&folder);
}

static void a_damaged_file_or_an_unwritable_folder_stops_nothing(void **state) {
    (void)state;
    Path folder = link_test_make_folder(), file = paths_format("%s/" CERTIFICATE_FILE, folder.text);
    Error error;
    assert_true(file_write(file.text, "-----BEGIN", 10, &error));
    Certificate certificate = obtain(folder.text, "192.0.2.7");
    assert_true(is_obtained_again(&certificate, folder.text, "192.0.2.7"));
    // Not even root can make a folder inside a file.
    assert_false(
        is_obtained_again(&certificate, paths_format("%s/x", file.text).text, "192.0.2.7"));
    certificate_destroy(&certificate);
    link_test_remove_folder(&folder);
}

static void the_operators_own_is_used_whatever_it_names(void **state) {
    (void)state;
    Path folder = link_test_make_folder();
    Certificate own = obtain(folder.text, "192.0.2.7");
    assert_int_equal(rename(paths_format("%s/" CERTIFICATE_FILE, folder.text).text,
                            paths_format("%s/" CERTIFICATE_OWN_FILE, folder.text).text),
                     0);
    assert_true(is_obtained_again(&own, folder.text, "192.0.2.8"));
    certificate_destroy(&own);
    link_test_remove_folder(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_what_phones_demand),
        cmocka_unit_test(it_is_kept_private_until_the_address_changes),
        cmocka_unit_test(a_damaged_file_or_an_unwritable_folder_stops_nothing),
        cmocka_unit_test(the_operators_own_is_used_whatever_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
