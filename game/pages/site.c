#include "pages/site.h"

#include <string.h>

void site_init(Site *site, const PagesWorld *world, Venue venue) {
    *site = (Site){.world = *world, .venue = venue};
    guard_init(&site->guard, venue.addresses, venue.https_port, world->data_folder);
    pin_open(&site->pin, world->data_folder);
    passes_open(&site->passes, world->data_folder, site->pin.digits);
}

void site_destroy(Site *site) {
    pin_close(&site->pin);
    guard_destroy(&site->guard);
}

void site_answer(Site *site, const PagesMoment *moment, const RouteRequest *request, int64_t unix_s,
                 Reply *reply) {
    (void)moment, (void)unix_s;
    reply_init(reply);
    FileData png;
    if (strncmp(request->path, "/photo/", 7) == 0 &&
        store_photo(site->world.store, (uint32_t)strtoul(request->path + 7, NULL, 10), &png)) {
        reply_bytes(reply, "image/png", png);
        free(png.bytes);
    } else {
        reply_refuse(reply, 404, "No such page.");
    }
    reply_finish(reply);
}
