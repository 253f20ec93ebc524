#include "stand/pages/pages.h"

#include "core/log.h"
#include "platform/clock.h"
#include "stand/pages/site.h"

#include <string.h>
#include <time.h>

// Requests get this share of the game's thread, and no frame starts an answer after `frame_s`.
// One slow answer, such as an export, holds the others up for at most `longest_wait_s`.
static const struct {
    double share, frame_s, longest_wait_s;
} BUDGET = {.share = 0.1, .frame_s = 0.002, .longest_wait_s = 0.5};

// Time for the answer to an order to close to reach the operator.
static const double FAREWELL_S = 0.3;

struct Pages {
    Site site;
    double credit_s, credited_at_s; // a slow answer leaves a debt, which later frames pay
    double open_at_s;               // the last moment before an order to close
    RouteRequest request;
};

const char *const PAGES_ROUTES[] = {"/board", "/photo", "/operator", "/pages", NULL};

Pages *pages_create(const PagesWorld *world) {
    Pages *pages = memory_zeroed(1, sizeof *pages);
    SiteAddress address = {.addresses = server_addresses(world->server),
                           .join_url = server_join_url(world->server),
                           .code = server_code(world->server)};
    int http_port = server_port(world->server) + 1;
    address.https_port = http_port + 1;
    site_init(&pages->site, world, address);
    log_line("Operator: https://%s:%d/operator (the PIN is in %s)", server_address(world->server),
             address.https_port, pages->site.pin.path.text);
    log_line("Scores: http://%s:%d/board", server_address(world->server), http_port);
    return pages;
}

void pages_destroy(Pages *pages) {
    if (!pages)
        return;
    site_destroy(&pages->site);
    free(pages);
}

static const char *or_null(const char *header) {
    return *header ? header : NULL;
}

static void answer(Pages *pages, const PagesMoment *moment) {
    Reply reply;
    site_answer(&pages->site, moment, &pages->request, time(NULL), &reply);
    server_answer(pages->site.world.server, &pages->request,
                  &(RouteAnswer){.status = reply.status,
                                 .type = reply.type,
                                 .body = reply.body.bytes,
                                 .size = reply.body.size,
                                 .set_cookie = or_null(reply.set_cookie),
                                 .location = or_null(reply.location),
                                 .disposition = or_null(reply.disposition)});
    reply_destroy(&reply);
}

void pages_serve(Pages *pages, const PagesMoment *moment) {
    double earned_s = BUDGET.share * fmax(moment->now_s - pages->credited_at_s, 0);
    pages->credit_s = fmin(pages->credit_s + earned_s, BUDGET.frame_s);
    pages->credited_at_s = moment->now_s;
    if (!pages->site.told_to_quit)
        pages->open_at_s = moment->now_s;
    verdict_poll(&pages->site.verdict, moment->now_s);
    while (pages->credit_s > 0 && server_take_request(pages->site.world.server, &pages->request)) {
        double start_s = clock_thread_seconds();
        answer(pages, moment);
        pages->credit_s -=
            fmin(clock_thread_seconds() - start_s, BUDGET.share * BUDGET.longest_wait_s);
    }
}

bool pages_pin_matches(Pages *pages, const char *digits, double now_s) {
    return pin_try_at_keyboard(&pages->site.pin, digits, now_s) == PIN_RIGHT;
}

bool pages_told_to_quit(const Pages *pages) {
    return pages->site.told_to_quit && pages->credited_at_s > pages->open_at_s + FAREWELL_S;
}
