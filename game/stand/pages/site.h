// Everything behind the routes, with no sockets: a request goes in and a reply comes out.
#pragma once

#include "core/json/node.h"
#include "stand/pages/guard.h"
#include "stand/pages/level_names.h"
#include "stand/pages/pages.h"
#include "stand/pages/pin.h"
#include "stand/pages/plan_loader.h"
#include "stand/pages/reply_cache.h"
#include "stand/pages/sign_ins.h"
#include "stand/pages/verdict.h"

// Where the stand is found. What these point at follows any change of address.
typedef struct {
    const Addresses *addresses;
    const char *join_url, *code;
    int https_port;
} SiteAddress;

typedef struct {
    PagesWorld world;
    SiteAddress address;
    Guard guard;
    Pin pin;
    SignIns sign_ins;
    LevelNames levels;
    ReplyCache cache;
    Verdict verdict;
    PlanLoader plan_loader;
    bool told_to_quit;
} Site;

// One request on its way through.
typedef struct {
    Site *site;
    const PagesMoment *moment;
    const RouteRequest *request;
    const char *rest; // of the path, after the route's own part
    Node body;        // of a POST
    int64_t unix_s;
    Reply *reply;
} Call;

// The site must not move.
void site_init(Site *site, const PagesWorld *world, SiteAddress address);
void site_destroy(Site *site);

// Returns with the reply finished. The caller destroys it.
void site_answer(Site *site, const PagesMoment *moment, const RouteRequest *request, int64_t unix_s,
                 Reply *reply);
