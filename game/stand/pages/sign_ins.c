#include "stand/pages/sign_ins.h"

#include "core/saved_file.h"
#include "server/join_code.h"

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

static SignIn pass_of(const SignIns *sign_ins, const char *secret) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    if (!HMAC(EVP_sha256(), sign_ins->pin, (int)strlen(sign_ins->pin), (const uint8_t *)secret,
              SECRET_LENGTH, digest, NULL))
        join_code_make_secret(digest, sizeof digest); // matches nothing
    SignIn pass = {0};
    write_hex(pass.digest, digest);
    return pass;
}

// The index of the pass that the request carries, or -1.
static int find(const SignIns *sign_ins, const RouteRequest *request) {
    const char *name = cookie_name(request);
    size_t name_length = strlen(name);
    for (const char *at = request->cookie; *(at += strspn(at, "; ")); at += strcspn(at, ";")) {
        if (strcspn(at, "; ") != name_length + 1 + SECRET_LENGTH ||
            strncmp(at, name, name_length) != 0 || at[name_length] != '=')
            continue;
        SignIn shown = pass_of(sign_ins, at + name_length + 1);
        for (int i = 0; i < sign_ins->count; i++) {
            if (CRYPTO_memcmp(shown.digest, sign_ins->items[i].digest, PASS_DIGEST_SIZE) == 0)
                return i;
        }
    }
    return -1;
}

static void save(const SignIns *sign_ins) {
    Path text = paths_format("%s", FIRST_LINE);
    for (int i = 0; i < sign_ins->count; i++)
        text = paths_format("%s%s %" PRId64 "\n", text.text, sign_ins->items[i].digest,
                            sign_ins->items[i].issued_at);
    if (!saves_write(sign_ins->path.text, text.text, strlen(text.text), &(Error){""}))
        remove(sign_ins->path.text); // or a restart would bring back a pass that was given up
}

void sign_ins_open(SignIns *sign_ins, const char *data_folder, const char *pin) {
    *sign_ins = (SignIns){.path = paths_format("%s/" SIGN_INS_FILE, data_folder), .pin = pin};
    FILE *file = file_is_regular(sign_ins->path.text) ? fopen(sign_ins->path.text, "r") : NULL;
    if (!file)
        return;
    char line[128];
    bool known = fgets(line, sizeof line, file) && strcmp(line, FIRST_LINE) == 0;
    while (known && sign_ins->count < SIGN_INS_MOST && fgets(line, sizeof line, file) &&
           strcspn(line, " \n") == SECRET_LENGTH) {
        SignIn *pass = &sign_ins->items[sign_ins->count++];
        memcpy(pass->digest, line, SECRET_LENGTH);
        pass->issued_at = strtoll(line + SECRET_LENGTH, NULL, 10);
    }
    fclose(file);
}

bool sign_ins_admit(const SignIns *sign_ins, const RouteRequest *request, int64_t unix_s) {
    int index = find(sign_ins, request);
    // Either way, as the clock may have been put back.
    return index >= 0 && sign_ins->items[index].issued_at > unix_s - PASS_LIFE_S &&
           sign_ins->items[index].issued_at < unix_s + PASS_LIFE_S;
}

static void forget(SignIns *sign_ins, int index) {
    if (index < 0)
        return;
    sign_ins->count--;
    memmove(sign_ins->items + index, sign_ins->items + index + 1,
            (size_t)(sign_ins->count - index) * sizeof(SignIn));
}

static void set_cookie(const RouteRequest *request, const char *secret, int life_s, Reply *reply) {
    snprintf(reply->set_cookie, sizeof reply->set_cookie,
             "%s=%s; Path=/operator; Max-Age=%d; HttpOnly; SameSite=Strict%s", cookie_name(request),
             secret, life_s, request->secure ? "; Secure" : "");
}

void sign_ins_issue(SignIns *sign_ins, const RouteRequest *request, int64_t unix_s, Reply *reply) {
    forget(sign_ins, find(sign_ins, request));
    if (sign_ins->count == SIGN_INS_MOST)
        forget(sign_ins, 0);
    uint8_t bytes[SECRET_SIZE];
    char secret[SECRET_LENGTH + 1];
    join_code_make_secret(bytes, sizeof bytes);
    write_hex(secret, bytes);
    SignIn pass = pass_of(sign_ins, secret);
    pass.issued_at = unix_s;
    sign_ins->items[sign_ins->count++] = pass;
    save(sign_ins);
    set_cookie(request, secret, PASS_LIFE_S, reply);
}

void sign_ins_revoke(SignIns *sign_ins, const RouteRequest *request, Reply *reply) {
    forget(sign_ins, find(sign_ins, request));
    save(sign_ins);
    set_cookie(request, "", 0, reply);
}
