// A stand's pages over a real store, queue and rules, but with no sockets: so a request can come
// from any address, at any time.
#pragma once

#include "stand/pages/site.h"

#define STAND_ADDRESS "192.0.2.1"
#define GUEST_ADDRESS "192.0.2.77"

typedef struct {
    Path folder;
    Addresses addresses;
    Level *level;
    StandSettings rules;
    Queue queue;
    VisitorDrawings drawings;
    PagesWorld world;
    Site site;
    RoundOptions plan;
    Board board;
    PagesMoment moment;
    int64_t unix_s;
    char cookie[256]; // as a browser would keep it
    Reply reply;      // the last
} Website;

// What is left out is as the operator's own page would send it, from a guest's address over HTTPS.
typedef struct {
    const char *path, *query;
    const char *body; // makes it a POST
    const char *from, *host, *origin, *cookie, *type;
    bool plain;
} Asking;

// For cmocka. Each test gets a data folder of its own.
int website_set_up(void **state);
int website_tear_down(void **state);
#define WITH_SITE(test) cmocka_unit_test_setup_teardown(test, website_set_up, website_tear_down)

void website_restart(Website *website);

// Returns the status.
int website_ask(Website *website, Asking asking);
#define ASK(website, ...) website_ask((website), (Asking){__VA_ARGS__})

// A guess at the PIN; NULL for the right one.
int website_guess(Website *website, const char *pin, Asking asking);
void website_sign_in(Website *website);

uint32_t website_add_score(Website *website, const char *name, double diameter_m);
