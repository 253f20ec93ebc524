#include "website.h"

#include "scratch.h"
#include "testing.h"

#include <arpa/inet.h>

static void open_all(Website *website) {
    const char *folder = website->folder.text;
    website->rules = STAND_SETTINGS_DEFAULT;
    website->rules.level = website->level->path;
    website->world = (PagesWorld){.queue = &website->queue,
                                  .store = store_open(folder, website->rules.disk_mib),
                                  .block_list = block_list_open(folder),
                                  .rules = &website->rules,
                                  .overrides = overrides_open(&website->rules, folder),
                                  .data_folder = folder,
                                  .drawings = &website->drawings,
                                  .plan = &website->plan};
    site_init(&website->site, &website->world,
              (SiteAddress){&website->addresses, "http://" STAND_ADDRESS ":47471/?code=TEST42",
                            "TEST42", 47472});
}

static void close_all(Website *website) {
    site_destroy(&website->site);
    overrides_close(website->world.overrides);
    block_list_close(website->world.block_list);
    store_close(website->world.store);
}

int website_set_up(void **state) {
    static int count;
    Website *website = *state = memory_zeroed(1, sizeof *website);
    website->folder = scratch_path(paths_format("data-%d", ++count).text);
    Path level = scratch_write_text(
        "yard.json",
        "{\"name\": \"Yard\", \"ball\": {\"at\": [0, 0, 0]}, \"rules\": {\"growth\": 4},"
        "\"kinds\": {\"die\": {\"parts\": [{\"box\": [0.03, 0.03, 0.03]}]}},"
        "\"scenery\": [{\"box\": [4, 0.2, 6], \"at\": [0, -0.1, 0]}],"
        "\"props\": [{\"kind\": \"die\", \"at\": [0, 0, -1]}]}");
    Error error;
    website->level = level_load(level.text, &error);
    require(website->level, "%s", error.text);
    website->addresses = (Addresses){.items = {address_from_number(inet_addr(STAND_ADDRESS)),
                                               address_from_number(inet_addr("127.0.0.1"))},
                                     .count = 2};
    website->queue = (Queue){.round_s = 180, .result_s = 10};
    website->moment =
        (PagesMoment){.now_s = 1000, .level = website->level, .board = &website->board};
    website->board = (Board){"yard", "180 s"};
    website->plan.seed = -1;
    website->unix_s = 1800000000;
    open_all(website);
    return 0;
}

int website_tear_down(void **state) {
    Website *website = *state;
    close_all(website);
    reply_destroy(&website->reply);
    queue_destroy(&website->queue);
    level_destroy(website->level);
    free(website);
    return 0;
}

void website_restart(Website *website) {
    close_all(website);
    open_all(website);
}

static void fill(char *field, size_t size, const char *text) {
    require(strlen(text) < size, "%s is too long", text);
    memcpy(field, text, strlen(text) + 1);
}
#define FILL(field, text, fallback) fill(field, sizeof(field), (text) ? (text) : (fallback))

int website_ask(Website *website, Asking asking) {
    static RouteRequest request;
    request = (RouteRequest){.is_post = asking.body != NULL,
                             .secure = !asking.plain,
                             .address = inet_addr(asking.from ? asking.from : GUEST_ADDRESS)};
    FILL(request.path, asking.path, "/operator");
    FILL(request.query, asking.query, "");
    FILL(request.body, asking.body, "");
    FILL(request.host, asking.host, STAND_ADDRESS ":47472");
    Path origin = paths_format("%s://%s", asking.plain ? "http" : "https", request.host);
    FILL(request.origin, asking.origin, asking.body ? origin.text : "");
    FILL(request.cookie, asking.cookie, website->cookie);
    FILL(request.content_type, asking.type, asking.body ? "application/json" : "");
    request.body_size = strlen(request.body);

    Reply *reply = &website->reply;
    reply_destroy(reply);
    site_answer(&website->site, &website->moment, &request, website->unix_s, reply);
    if (*reply->set_cookie)
        snprintf(website->cookie, sizeof website->cookie, "%.*s",
                 (int)strcspn(reply->set_cookie, ";"), reply->set_cookie);
    return reply->status;
}

int website_guess(Website *website, const char *pin, Asking asking) {
    Path body = paths_format("{\"pin\": \"%s\"}", pin ? pin : website->site.pin.digits);
    asking.path = "/operator/sign-in";
    asking.body = body.text;
    return website_ask(website, asking);
}

void website_sign_in(Website *website) {
    assert_int_equal(website_guess(website, NULL, (Asking){0}), 200);
}

uint32_t website_add_score(Website *website, const char *name, double diameter_m) {
    static char header[34] = "KOROKORO\1"; // of a replay with no ticks
    PlayedRound round = {.score = {.played_at = website->unix_s,
                                   .day = store_day_of(website->unix_s),
                                   .ending = ENDING_TIME_UP,
                                   .diameter_m = diameter_m,
                                   .seconds = 180,
                                   .picked = 1,
                                   .end_x = -1.5f},
                         .stalls = &(Spot){1, -2, 0.3f, 20},
                         .stall_count = 1,
                         .replay = {header, sizeof header},
                         .photo = {"a\0photo", 7}};
    FILL(round.score.name, name, "");
    FILL(round.score.level, website->board.level, "");
    FILL(round.score.rules, website->board.rules, "");
    return store_add(website->world.store, &round);
}
