// Whether a request may come near the operator's page at all, signed in or not.
#pragma once

#include "server/addresses.h"
#include "server/routes.h"
#include "stand/pages/reply.h"

typedef struct {
    const Addresses *addresses; // follows the machine's
    int https_port;
    struct x509_st *own_certificate; // NULL unless the operator brought one
} Guard;

void guard_init(Guard *guard, const Addresses *addresses, int https_port, const char *data_folder);
void guard_destroy(Guard *guard);

// Where it may not, the reply says why, or points to HTTPS.
bool guard_admits(const Guard *guard, const RouteRequest *request, Reply *reply);
