#include "server/certificate.h"

#include "core/file.h"
#include "core/log.h"
#include "core/saved_file.h"
#include "platform/paths.h"
#include "server/join_code.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <string.h>

enum {
    DAY_S = 24 * 60 * 60,
    VALID_DAYS = 800,   // iOS refuses more than 825
    BACKDATED_DAYS = 2, // for a phone whose clock is behind
    RENEW_DAYS = 7,
};

static const struct {
    int id;
    const char *value;
} EXTENSIONS[] = {
    {NID_basic_constraints, "critical,CA:FALSE"},
    {NID_key_usage, "critical,digitalSignature"},
    {NID_ext_key_usage, "serverAuth"},
};

void certificate_destroy(Certificate *certificate) {
    EVP_PKEY_free(certificate->key);
    X509_free(certificate->leaf);
    sk_X509_pop_free(certificate->chain, X509_free);
    *certificate = (Certificate){0};
}

static bool load(Certificate *certificate, const char *path) {
    certificate_destroy(certificate);
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    // The empty password keeps OpenSSL from asking for one on the terminal.
    certificate->key = PEM_read_PrivateKey(file, NULL, NULL, "");
    rewind(file);
    certificate->leaf = PEM_read_X509(file, NULL, NULL, "");
    certificate->chain = sk_X509_new_null();
    for (X509 *issuer; (issuer = PEM_read_X509(file, NULL, NULL, ""));)
        sk_X509_push(certificate->chain, issuer);
    fclose(file);
    bool usable = certificate->key && certificate->leaf &&
                  X509_check_private_key(certificate->leaf, certificate->key) == 1;
    ERR_clear_error();
    return usable;
}

static CertificateState judge(X509 *leaf, const Addresses *addresses) {
    time_t soon = time(NULL) + (time_t)RENEW_DAYS * DAY_S;
    if (X509_cmp_current_time(X509_get0_notBefore(leaf)) >= 0 ||
        X509_cmp_time(X509_get0_notAfter(leaf), &soon) <= 0)
        return CERTIFICATE_OUT_OF_DATE;
    // Containers and VPNs come and go, and each renewal warns every phone again.
    for (int i = 0; i < addresses->count; i++) {
        const Address *address = &addresses->items[i];
        if ((i == 0 || address->reachable) && X509_check_ip_asc(leaf, address->text, 0) != 1)
            return CERTIFICATE_FOR_OTHER_ADDRESS;
    }
    return CERTIFICATE_GOOD;
}

CertificateState certificate_examine(const char *path, const Addresses *addresses) {
    Certificate certificate = {0};
    CertificateState state = load(&certificate, path) ? judge(certificate.leaf, addresses)
                             : file_exists(path)      ? CERTIFICATE_DAMAGED
                                                      : CERTIFICATE_MISSING;
    certificate_destroy(&certificate);
    return state;
}

static bool add_extension(X509 *leaf, int id, const char *value) {
    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, NULL, id, value);
    bool added = extension && X509_add_ext(leaf, extension, -1);
    X509_EXTENSION_free(extension);
    return added;
}

static bool add_extensions(X509 *leaf, const Addresses *addresses) {
    for (size_t i = 0; i < sizeof EXTENSIONS / sizeof EXTENSIONS[0]; i++) {
        if (!add_extension(leaf, EXTENSIONS[i].id, EXTENSIONS[i].value))
            return false;
    }
    char names[ADDRESSES_MAX * sizeof ",IP:255.255.255.255"] = "";
    for (int i = 0; i < addresses->count; i++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%sIP:%s", i ? "," : "",
                 addresses->items[i].text);
    }
    return add_extension(leaf, NID_subject_alt_name, names);
}

static bool make(Certificate *certificate, const Addresses *addresses) {
    certificate_destroy(certificate);
    EVP_PKEY *key = certificate->key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *leaf = certificate->leaf = X509_new();
    if (!key || !leaf)
        return false;
    // Firefox refuses a second certificate with the same issuer and serial number.
    uint64_t serial;
    join_code_make_secret((uint8_t *)&serial, sizeof serial);
    X509_NAME *name = X509_get_subject_name(leaf);
    return X509_set_version(leaf, X509_VERSION_3) &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(leaf), serial | 1) &&
           X509_time_adj_ex(X509_getm_notBefore(leaf), -BACKDATED_DAYS, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(leaf), VALID_DAYS, 0, NULL) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"Korokoro", -1, -1,
                                      0) &&
           X509_set_issuer_name(leaf, name) && X509_set_pubkey(leaf, key) &&
           add_extensions(leaf, addresses) && X509_sign(leaf, key, EVP_sha256()) > 0;
}

static void save(const Certificate *certificate, const char *path) {
    BIO *memory = BIO_new(BIO_s_secmem());
    BUF_MEM *text = NULL;
    if (memory && PEM_write_bio_PrivateKey(memory, certificate->key, NULL, NULL, 0, NULL, NULL) &&
        PEM_write_bio_X509(memory, certificate->leaf) && BIO_get_mem_ptr(memory, &text))
        saves_write(path, text->data, text->length, &(Error){""});
    BIO_free(memory);
}

static bool load_kept(Certificate *certificate, const char *folder, const Addresses *addresses) {
    Path own = paths_format("%s/" CERTIFICATE_OWN_FILE, folder);
    if (load(certificate, own.text))
        return true;
    if (file_exists(own.text))
        log_warning("%s is not used: it should hold an unencrypted key and its certificate, as PEM",
                    own.text);
    return load(certificate, paths_format("%s/" CERTIFICATE_FILE, folder).text) &&
           judge(certificate->leaf, addresses) == CERTIFICATE_GOOD;
}

bool certificate_obtain(Certificate *certificate, const char *folder, const Addresses *addresses,
                        Error *error) {
    *certificate = (Certificate){0};
    if (folder && load_kept(certificate, folder, addresses))
        return true;
    if (!make(certificate, addresses))
        return error_set(error, "OpenSSL cannot make a P-256 certificate: check its configuration");
    if (folder)
        save(certificate, paths_format("%s/" CERTIFICATE_FILE, folder).text);
    return true;
}
