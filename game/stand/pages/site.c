#include "stand/pages/site.h"

#include "i18n/i18n.h"
#include "platform/libc.h"
#include "stand/pages/answers.h"

#include <string.h>

typedef enum {
    OPEN,     // to anyone
    GUARDED,  // HTTPS or loopback, by the stand's own name, from its own page
    SIGNED_IN // and with a pass
} Access;

typedef enum { GET, POST } Method;

typedef struct {
    const char *path; // one that ends with a slash takes all that lies under it
    Method method;
    Access access;
    void (*answer)(const Call *call);
    const char *file; // in place of `answer`
} Route;

// Not the pages themselves: none may ask for the PIN from outside the guard.
static void web_file(const Call *call) {
    reply_web_file(call->reply, strstr(call->rest, ".html") ? "" : call->rest);
}

// In every language, since a page's address can choose one.
static void catalogue(const Call *call) {
    FileData module = {0};
    FILE *file = open_memstream(&module.bytes, &module.size);
    if (file) {
        i18n_write_module(file, "pages", I18N_EVERY_LANGUAGE);
        fclose(file);
    }
    reply_bytes(call->reply, "text/javascript; charset=utf-8", module);
    free(module.bytes);
}

static const Route ROUTES[] = {
    {"/board", GET, OPEN, .file = "board.html"},
    {"/board/scores", GET, OPEN, .answer = board_scores},
    {"/board/replay/", GET, OPEN, .answer = board_replay},
    {"/photo/", GET, OPEN, .answer = board_photo},
    {"/pages/catalogue.js", GET, OPEN, .answer = catalogue},
    {"/pages/", GET, OPEN, .answer = web_file},
    {"/operator", GET, GUARDED, .file = "operator.html"},
    {"/operator/sign", GET, GUARDED, .file = "sign.html"},
    {"/operator/sign-in", POST, GUARDED, .answer = operator_sign_in},
    {"/operator/sign-out", POST, SIGNED_IN, .answer = operator_sign_out},
    {"/operator/state", GET, SIGNED_IN, .answer = operator_state},
    {"/operator/skip", POST, SIGNED_IN, .answer = operator_skip},
    {"/operator/remove", POST, SIGNED_IN, .answer = operator_remove},
    {"/operator/rename", POST, SIGNED_IN, .answer = operator_rename},
    {"/operator/house", POST, SIGNED_IN, .answer = operator_house},
    {"/operator/rename-score", POST, SIGNED_IN, .answer = operator_rename_score},
    {"/operator/delete-score", POST, SIGNED_IN, .answer = operator_delete_score},
    {"/operator/approve-drawing", POST, SIGNED_IN, .answer = drawings_approve},
    {"/operator/remove-drawing", POST, SIGNED_IN, .answer = drawings_remove},
    {"/operator/close", POST, SIGNED_IN, .answer = operator_close},
    {"/operator/settings", POST, SIGNED_IN, .answer = operator_settings_set},
    {"/operator/check", POST, SIGNED_IN, .answer = operator_settings_check},
    {"/operator/block-list", GET, SIGNED_IN, .answer = operator_settings_block_list},
    {"/operator/block-list", POST, SIGNED_IN, .answer = operator_settings_set_block_list},
    {"/operator/plan", GET, SIGNED_IN, .answer = stalls_plan},
    {"/operator/rounds", GET, SIGNED_IN, .answer = stalls_rounds},
    {"/operator/scores.csv", GET, SIGNED_IN, .answer = exports_csv},
    {"/operator/scores.json", GET, SIGNED_IN, .answer = exports_json},
    {"/operator/codes", GET, SIGNED_IN, .answer = sign_codes},
};

void site_init(Site *site, const PagesWorld *world, SiteAddress address) {
    *site = (Site){.world = *world, .address = address};
    site->verdict.program = paths_program("korokoro-level");
    guard_init(&site->guard, address.addresses, address.https_port, world->data_folder);
    pin_open(&site->pin, world->data_folder);
    sign_ins_open(&site->sign_ins, world->data_folder, site->pin.digits);
    level_names_refresh(&site->levels, world->data_folder);
}

void site_destroy(Site *site) {
    verdict_destroy(&site->verdict);
    plan_loader_destroy(&site->plan_loader);
    reply_cache_destroy(&site->cache);
    level_names_destroy(&site->levels);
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
    if (route->access < SIGNED_IN ||
        sign_ins_admit(&call->site->sign_ins, call->request, call->unix_s))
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
