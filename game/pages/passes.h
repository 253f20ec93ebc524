// Who is signed in. Each browser holds a random pass in a cookie. The data folder keeps only its
// digest, made with the PIN, so passes outlast a restart and a new PIN voids them all.
#pragma once

#include "base/paths.h"
#include "host/routes.h"
#include "pages/reply.h"

#define PASSES_FILE "operator-passes.txt"

enum { PASSES_MOST = 16, PASS_LIFE_S = 7 * 24 * 60 * 60, PASS_DIGEST_SIZE = 65 };

typedef struct {
    char digest[PASS_DIGEST_SIZE]; // hex
    int64_t issued_at;             // Unix seconds
} Pass;

typedef struct {
    Path path;
    const char *pin;
    Pass items[PASSES_MOST]; // oldest first
    int count;
} Passes;

// `pin` must outlive them. Never fails.
void passes_open(Passes *passes, const char *data_folder, const char *pin);

bool passes_admit(const Passes *passes, const RouteRequest *request, int64_t unix_s);

// Each sets the reply's cookie.
void passes_issue(Passes *passes, const RouteRequest *request, int64_t unix_s, Reply *reply);
void passes_revoke(Passes *passes, const RouteRequest *request, Reply *reply);
