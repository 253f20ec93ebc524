#include "pages/site.h"

#include "pages/answers.h"

#include <string.h>

typedef enum {
    OPEN,     // to anyone
    GUARDED,  // HTTPS or loopback, by the stand's own name, from its own page
    SIGNED_IN // and with a pass
} Access;

typedef enum { GET, POST } Method;

typedef struct {
    Method method;
    const char *path; // one that ends with a slash takes all that lies under it
    Access access;
    void (*answer)(const Call *call);
    const char *file; // in place of `answer`
} Route;

// Not the pages themselves: none may ask for the PIN from outside the guard.
static void web_file(const Call *call) {
    reply_web_file(call->reply, strstr(call->rest, ".html") ? "" : call->rest);
}

static const Route ROUTES[] = {
    {GET, "/board", OPEN, .file = "board.html"},
    {GET, "/board/scores", OPEN, .answer = board_scores},
    {GET, "/board/replay/", OPEN, .answer = board_replay},
    {GET, "/photo/", OPEN, .answer = board_photo},
    {GET, "/pages/", OPEN, .answer = web_file},
    {GET, "/operator", GUARDED, .file = "operator.html"},
    {GET, "/operator/sign", GUARDED, .file = "sign.html"},
    {POST, "/operator/sign-in", GUARDED, .answer = orders_sign_in},
    {POST, "/operator/sign-out", SIGNED_IN, .answer = orders_sign_out},
    {GET, "/operator/state", SIGNED_IN, .answer = overview_state},
    {POST, "/operator/skip", SIGNED_IN, .answer = orders_skip},
    {POST, "/operator/remove", SIGNED_IN, .answer = orders_remove},
    {POST, "/operator/rename", SIGNED_IN, .answer = orders_rename},
    {POST, "/operator/house", SIGNED_IN, .answer = orders_house},
    {POST, "/operator/rename-score", SIGNED_IN, .answer = orders_rename_score},
    {POST, "/operator/delete-score", SIGNED_IN, .answer = orders_delete_score},
    {POST, "/operator/close", SIGNED_IN, .answer = orders_close},
    {POST, "/operator/settings", SIGNED_IN, .answer = rulebook_set},
    {POST, "/operator/check", SIGNED_IN, .answer = rulebook_check},
    {GET, "/operator/block-list", SIGNED_IN, .answer = rulebook_block_list},
    {POST, "/operator/block-list", SIGNED_IN, .answer = rulebook_set_block_list},
    {GET, "/operator/plan", SIGNED_IN, .answer = insights_plan},
    {GET, "/operator/rounds", SIGNED_IN, .answer = insights_rounds},
    {GET, "/operator/scores.csv", SIGNED_IN, .answer = exports_csv},
    {GET, "/operator/scores.json", SIGNED_IN, .answer = exports_json},
    {GET, "/operator/codes", SIGNED_IN, .answer = sign_codes},
};

void site_init(Site *site, const PagesWorld *world, Venue venue) {
    *site = (Site){.world = *world, .venue = venue};
    site->verdict.program = paths_program("korokoro-level");
    guard_init(&site->guard, venue.addresses, venue.https_port, world->data_folder);
    pin_open(&site->pin, world->data_folder);
    passes_open(&site->passes, world->data_folder, site->pin.digits);
    level_names_read_shipped(&site->shipped);
}

void site_destroy(Site *site) {
    verdict_destroy(&site->verdict);
    shelf_destroy(&site->shelf);
    level_names_destroy(&site->shipped);
    pin_close(&site->pin);
    guard_destroy(&site->guard);
}

// What is left of the path after the route's; NULL where it is another's. People add slashes.
static const char *match(const Route *route, const char *path) {
    size_t length = strlen(route->path);
    if (strncmp(path, route->path, length) != 0)
        return NULL;
    const char *rest = path + length;
    return route->path[length - 1] == '/' || !*rest || strcmp(rest, "/") == 0 ? rest : NULL;
}

static bool admits(const Route *route, const Call *call) {
    if (route->access >= GUARDED && !guard_admits(&call->site->guard, call->request, call->reply))
        return false;
    if (route->access < SIGNED_IN || passes_admit(&call->site->passes, call->request, call->unix_s))
        return true;
    reply_refuse(call->reply, 401, "Sign in first, at /operator.");
    return false;
}

static void answer_post(const Route *route, Call call) {
    Document document;
    Error unused; // it could quote a PIN
    if (document_parse(&document, "the request", call.request->body, &unused) &&
        node_is_object(node_root(&document))) {
        call.body = node_root(&document);
        route->answer(&call);
    } else {
        reply_refuse(call.reply, 400, "Send one JSON object.");
    }
    document_close(&document);
}

static void route_call(Call call) {
    bool has_other_method = false;
    for (const Route *route = ROUTES; route < ROUTES + COUNT_OF(ROUTES); route++) {
        call.rest = match(route, call.request->path);
        has_other_method |= call.rest != NULL;
        if (!call.rest || call.request->is_post != (route->method == POST))
            continue;
        if (!admits(route, &call))
            return;
        if (route->file)
            reply_web_file(call.reply, route->file);
        else if (route->method == POST)
            answer_post(route, call);
        else
            route->answer(&call);
        return;
    }
    if (has_other_method)
        reply_refuse(call.reply, 405, "Use %s for this.", call.request->is_post ? "GET" : "POST");
    else
        reply_refuse(call.reply, 404, "No such page.");
}

void site_answer(Site *site, const PagesMoment *moment, const RouteRequest *request, int64_t unix_s,
                 Reply *reply) {
    reply_init(reply);
    route_call((Call){
        .site = site, .moment = moment, .request = request, .unix_s = unix_s, .reply = reply});
    reply_finish(reply);
}
