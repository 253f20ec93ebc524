// Who is signed in. Each browser holds a random pass in a cookie. The data folder keeps only its
// digest, made with the PIN, so passes outlast a restart and a new PIN voids them all.
#pragma once

#include "platform/paths.h"
#include "server/routes.h"
#include "stand/pages/reply.h"

#define SIGN_INS_FILE "operator-passes.txt"

enum { SIGN_INS_MOST = 16, PASS_LIFE_S = 7 * 24 * 60 * 60, PASS_DIGEST_SIZE = 65 };

typedef struct {
    char digest[PASS_DIGEST_SIZE]; // hex
    int64_t issued_at;             // Unix seconds
} SignIn;

typedef struct {
    Path path;
    const char *pin;
    SignIn items[SIGN_INS_MOST]; // oldest first
    int count;
} SignIns;

// `pin` must outlive them. Never fails.
void sign_ins_open(SignIns *sign_ins, const char *data_folder, const char *pin);

bool sign_ins_admit(const SignIns *sign_ins, const RouteRequest *request, int64_t unix_s);

// Each sets the reply's cookie.
void sign_ins_issue(SignIns *sign_ins, const RouteRequest *request, int64_t unix_s, Reply *reply);
void sign_ins_revoke(SignIns *sign_ins, const RouteRequest *request, Reply *reply);
