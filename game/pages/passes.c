#include "pages/passes.h"

#include "base/saves.h"
#include "host/gate.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

enum { SECRET_SIZE = 32, SECRET_LENGTH = 2 * SECRET_SIZE };

static const char FIRST_LINE[] = "korokoro operator passes 1\n";

// Browsers share cookies between ports, and let no plain page replace a secure cookie: so two
// names.
static const char *cookie_name(const RouteRequest *request) {
    return request->secure ? "__Secure-korokoro-operator" : "korokoro-operator";
}

static void write_hex(char *hex, const uint8_t *bytes) {
    OPENSSL_buf2hexstr_ex(hex, SECRET_LENGTH + 1, NULL, bytes, SECRET_SIZE, '\0');
}

static Pass pass_of(const Passes *passes, const char *secret) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    if (!HMAC(EVP_sha256(), passes->pin, (int)strlen(passes->pin), (const uint8_t *)secret,
              SECRET_LENGTH, digest, NULL))
        gate_make_secret(digest, sizeof digest); // matches nothing
    Pass pass = {0};
    write_hex(pass.digest, digest);
    return pass;
}

// The index of the pass that the request carries, or -1.
static int find(const Passes *passes, const RouteRequest *request) {
    const char *name = cookie_name(request);
    size_t name_length = strlen(name);
    for (const char *at = request->cookie; *(at += strspn(at, "; ")); at += strcspn(at, ";")) {
        if (strcspn(at, "; ") != name_length + 1 + SECRET_LENGTH ||
            strncmp(at, name, name_length) != 0 || at[name_length] != '=')
            continue;
        Pass shown = pass_of(passes, at + name_length + 1);
        for (int i = 0; i < passes->count; i++) {
            if (CRYPTO_memcmp(shown.digest, passes->items[i].digest, PASS_DIGEST_SIZE) == 0)
                return i;
        }
    }
    return -1;
}

static void save(const Passes *passes) {
    Path text = paths_format("%s", FIRST_LINE);
    for (int i = 0; i < passes->count; i++)
        text = paths_format("%s%s %" PRId64 "\n", text.text, passes->items[i].digest,
                            passes->items[i].issued_at);
    if (!saves_write(passes->path.text, text.text, strlen(text.text), &(Error){""}))
        remove(passes->path.text); // or a restart would bring back a pass that was given up
}

void passes_open(Passes *passes, const char *data_folder, const char *pin) {
    *passes = (Passes){.path = paths_format("%s/" PASSES_FILE, data_folder), .pin = pin};
    FILE *file = file_is_regular(passes->path.text) ? fopen(passes->path.text, "r") : NULL;
    if (!file)
        return;
    char line[128];
    bool known = fgets(line, sizeof line, file) && strcmp(line, FIRST_LINE) == 0;
    while (known && passes->count < PASSES_MOST && fgets(line, sizeof line, file) &&
           strcspn(line, " \n") == SECRET_LENGTH) {
        Pass *pass = &passes->items[passes->count++];
        memcpy(pass->digest, line, SECRET_LENGTH);
        pass->issued_at = strtoll(line + SECRET_LENGTH, NULL, 10);
    }
    fclose(file);
}

bool passes_admit(const Passes *passes, const RouteRequest *request, int64_t unix_s) {
    int index = find(passes, request);
    // Either way, as the clock may have been put back.
    return index >= 0 && passes->items[index].issued_at > unix_s - PASS_LIFE_S &&
           passes->items[index].issued_at < unix_s + PASS_LIFE_S;
}

static void forget(Passes *passes, int index) {
    if (index < 0)
        return;
    passes->count--;
    memmove(passes->items + index, passes->items + index + 1,
            (size_t)(passes->count - index) * sizeof(Pass));
}

static void set_cookie(const RouteRequest *request, const char *secret, int life_s, Reply *reply) {
    snprintf(reply->set_cookie, sizeof reply->set_cookie,
             "%s=%s; Path=/operator; Max-Age=%d; HttpOnly; SameSite=Strict%s", cookie_name(request),
             secret, life_s, request->secure ? "; Secure" : "");
}

void passes_issue(Passes *passes, const RouteRequest *request, int64_t unix_s, Reply *reply) {
    forget(passes, find(passes, request));
    if (passes->count == PASSES_MOST)
        forget(passes, 0);
    uint8_t bytes[SECRET_SIZE];
    char secret[SECRET_LENGTH + 1];
    gate_make_secret(bytes, sizeof bytes);
    write_hex(secret, bytes);
    Pass pass = pass_of(passes, secret);
    pass.issued_at = unix_s;
    passes->items[passes->count++] = pass;
    save(passes);
    set_cookie(request, secret, PASS_LIFE_S, reply);
}

void passes_revoke(Passes *passes, const RouteRequest *request, Reply *reply) {
    forget(passes, find(passes, request));
    save(passes);
    set_cookie(request, "", 0, reply);
}
