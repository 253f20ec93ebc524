#include "host/lookout.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/paths.h"
#include "host/beacon.h"
#include "host/worker.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { LOOK_EVERY_MS = 1000 };

struct Lookout {
    Worker worker;
    int doorbell[2]; // a pipe; closing it wakes the thread
    Browser *browser;
    Path data_folder; // empty for none
    AddressChoice choice;
    Beacon beacon;
    pthread_mutex_t lock; // for the two below, which only the thread writes
    Addresses addresses;
    bool changed;
};

static void renew_certificate(Lookout *lookout, const Addresses *addresses) {
    Certificate certificate;
    Error error;
    const char *folder = lookout->data_folder.text[0] ? lookout->data_folder.text : NULL;
    if (certificate_obtain(&certificate, folder, addresses, &error))
        browser_replace_certificate(lookout->browser, &certificate);
    else
        log_warning("%s", error.text);
    certificate_destroy(&certificate);
}

static void look(Lookout *lookout) {
    Addresses found;
    if (lookout->choice.prefers_cable && !lookout->addresses.offline)
        lookout->choice.kept = lookout->addresses.items[0].number;
    // Being out of descriptors is not being off the network.
    if (!addresses_find(&found, lookout->choice) ||
        addresses_are_same(&found, &lookout->addresses, false))
        return;
    if (!found.offline && !addresses_are_same(&found, &lookout->addresses, true))
        renew_certificate(lookout, &found);
    pthread_mutex_lock(&lookout->lock);
    lookout->addresses = found;
    lookout->changed = true;
    pthread_mutex_unlock(&lookout->lock);
}

static void *run(void *context) {
    Lookout *lookout = context;
    struct pollfd watched[BEACON_SOCKETS + 1] = {
        [BEACON_SOCKETS] = {.fd = lookout->doorbell[0], .events = POLLIN}};
    for (int i = 0; i < BEACON_SOCKETS; i++)
        watched[i] = (struct pollfd){.fd = lookout->beacon.sockets[i], .events = POLLIN};
    for (double looked_s = clock_seconds(); !lookout->worker.stopping;) {
        poll(watched, COUNT_OF(watched), LOOK_EVERY_MS);
        for (int i = 0; i < BEACON_SOCKETS; i++) {
            if (watched[i].revents)
                beacon_answer(&lookout->beacon, watched[i].fd, &lookout->addresses);
        }
        if (clock_seconds() - looked_s >= LOOK_EVERY_MS * 1e-3) {
            look(lookout);
            looked_s = clock_seconds();
        }
    }
    return NULL;
}

Lookout *lookout_start(const Network *network, Browser *browser, const char *data_folder,
                       Error *error) {
    Lookout *lookout = memory_zeroed(1, sizeof *lookout);
    if (pipe(lookout->doorbell) != 0) {
        error_set(error, "cannot open a pipe (%s): close other programs", strerror(errno));
        free(lookout);
        return NULL;
    }
    network_prepare(lookout->doorbell[0]);
    network_prepare(lookout->doorbell[1]);
    pthread_mutex_init(&lookout->lock, NULL);
    lookout->browser = browser;
    lookout->data_folder = paths_format("%s", data_folder ? data_folder : "");
    lookout->choice = network->choice;
    lookout->addresses = network->addresses;
    beacon_open(&lookout->beacon, addresses_lookup(&network->addresses, network->choice.bound),
                network->port);
    if (worker_start(&lookout->worker, run, lookout, error))
        return lookout;
    lookout_stop(lookout);
    return NULL;
}

void lookout_stop(Lookout *lookout) {
    if (!lookout)
        return;
    lookout->worker.stopping = true;
    close(lookout->doorbell[1]);
    worker_join(&lookout->worker);
    close(lookout->doorbell[0]);
    beacon_close(&lookout->beacon);
    pthread_mutex_destroy(&lookout->lock);
    free(lookout);
}

bool lookout_take_change(Lookout *lookout, Addresses *addresses) {
    pthread_mutex_lock(&lookout->lock);
    bool changed = lookout->changed;
    if (changed)
        *addresses = lookout->addresses;
    lookout->changed = false;
    pthread_mutex_unlock(&lookout->lock);
    return changed;
}
