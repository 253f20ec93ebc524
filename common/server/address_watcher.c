#include "server/address_watcher.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/paths.h"
#include "server/search_responder.h"
#include "server/worker.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { LOOK_EVERY_MS = 1000 };

struct AddressWatcher {
    Worker worker;
    int wake_up[2]; // a pipe; closing it wakes the thread
    Browser *browser;
    Path data_folder; // empty for none
    AddressChoice choice;
    SearchResponder search_responder;
    pthread_mutex_t lock; // for the two below, which only the thread writes
    Addresses addresses;
    bool changed;
};

static void renew_certificate(AddressWatcher *address_watcher, const Addresses *addresses) {
    Certificate certificate;
    Error error;
    const char *folder =
        address_watcher->data_folder.text[0] ? address_watcher->data_folder.text : NULL;
    if (certificate_obtain(&certificate, folder, addresses, &error))
        browser_replace_certificate(address_watcher->browser, &certificate);
    else
        log_warning("%s", error.text);
    certificate_destroy(&certificate);
}

static void look(AddressWatcher *address_watcher) {
    Addresses found;
    if (address_watcher->choice.prefers_cable && !address_watcher->addresses.offline)
        address_watcher->choice.kept = address_watcher->addresses.items[0].number;
    // Being out of descriptors is not being off the network.
    if (!addresses_find(&found, address_watcher->choice) ||
        addresses_are_same(&found, &address_watcher->addresses, false))
        return;
    if (!found.offline && !addresses_are_same(&found, &address_watcher->addresses, true))
        renew_certificate(address_watcher, &found);
    pthread_mutex_lock(&address_watcher->lock);
    address_watcher->addresses = found;
    address_watcher->changed = true;
    pthread_mutex_unlock(&address_watcher->lock);
}

static void *run(void *context) {
    AddressWatcher *address_watcher = context;
    struct pollfd watched[SEARCH_RESPONDER_SOCKETS + 1] = {
        [SEARCH_RESPONDER_SOCKETS] = {.fd = address_watcher->wake_up[0], .events = POLLIN}};
    for (int i = 0; i < SEARCH_RESPONDER_SOCKETS; i++)
        watched[i] =
            (struct pollfd){.fd = address_watcher->search_responder.sockets[i], .events = POLLIN};
    for (double looked_s = clock_seconds(); !address_watcher->worker.stopping;) {
        poll(watched, COUNT_OF(watched), LOOK_EVERY_MS);
        for (int i = 0; i < SEARCH_RESPONDER_SOCKETS; i++) {
            if (watched[i].revents)
                search_responder_answer(&address_watcher->search_responder, watched[i].fd,
                                        &address_watcher->addresses);
        }
        if (clock_seconds() - looked_s >= LOOK_EVERY_MS * 1e-3) {
            look(address_watcher);
            looked_s = clock_seconds();
        }
    }
    return NULL;
}

AddressWatcher *address_watcher_start(const Network *network, Browser *browser,
                                      const char *data_folder, Error *error) {
    AddressWatcher *address_watcher = memory_zeroed(1, sizeof *address_watcher);
    if (pipe(address_watcher->wake_up) != 0) {
        error_set(error, "cannot open a pipe (%s): close other programs", strerror(errno));
        free(address_watcher);
        return NULL;
    }
    network_prepare(address_watcher->wake_up[0]);
    network_prepare(address_watcher->wake_up[1]);
    pthread_mutex_init(&address_watcher->lock, NULL);
    address_watcher->browser = browser;
    address_watcher->data_folder = paths_format("%s", data_folder ? data_folder : "");
    address_watcher->choice = network->choice;
    address_watcher->addresses = network->addresses;
    search_responder_open(&address_watcher->search_responder,
                          addresses_lookup(&network->addresses, network->choice.bound),
                          network->port);
    if (worker_start(&address_watcher->worker, run, address_watcher, error))
        return address_watcher;
    address_watcher_stop(address_watcher);
    return NULL;
}

void address_watcher_stop(AddressWatcher *address_watcher) {
    if (!address_watcher)
        return;
    address_watcher->worker.stopping = true;
    close(address_watcher->wake_up[1]);
    worker_join(&address_watcher->worker);
    close(address_watcher->wake_up[0]);
    search_responder_close(&address_watcher->search_responder);
    pthread_mutex_destroy(&address_watcher->lock);
    free(address_watcher);
}

bool address_watcher_take_change(AddressWatcher *address_watcher, Addresses *addresses) {
    pthread_mutex_lock(&address_watcher->lock);
    bool changed = address_watcher->changed;
    if (changed)
        *addresses = address_watcher->addresses;
    address_watcher->changed = false;
    pthread_mutex_unlock(&address_watcher->lock);
    return changed;
}
