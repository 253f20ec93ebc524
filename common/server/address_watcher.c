#include "server/address_watcher.h"

#include "core/log.h"
#include "platform/clock.h"
#include "platform/paths.h"
#include "platform/sockets.h"
#include "platform/threads.h"
#include "server/search_responder.h"

#include <errno.h>
#include <string.h>

enum { LOOK_EVERY_MS = 1000 };

struct AddressWatcher {
    Thread thread;
    Waker waker;
    Browser *browser;
    Path data_folder; // empty for none
    AddressChoice choice;
    SearchResponder search_responder;
    Lock lock; // for the two below, which only the thread writes
    Addresses addresses;
    bool changed;
};

static void renew_certificate(AddressWatcher *watcher, const Addresses *addresses) {
    Certificate certificate;
    Error error;
    const char *folder = watcher->data_folder.text[0] ? watcher->data_folder.text : NULL;
    if (certificate_obtain(&certificate, folder, addresses, &error))
        browser_replace_certificate(watcher->browser, &certificate);
    else
        log_warning("%s", error.text);
    certificate_destroy(&certificate);
}

static void look(AddressWatcher *watcher) {
    Addresses found;
    if (watcher->choice.prefers_cable && !watcher->addresses.offline)
        watcher->choice.kept = watcher->addresses.items[0].number;
    // Being out of descriptors is not being off the network.
    if (!addresses_find(&found, watcher->choice) ||
        addresses_are_same(&found, &watcher->addresses, false))
        return;
    if (!found.offline && !addresses_are_same(&found, &watcher->addresses, true))
        renew_certificate(watcher, &found);
    lock_take(&watcher->lock);
    watcher->addresses = found;
    watcher->changed = true;
    lock_release(&watcher->lock);
}

static void run(void *context) {
    AddressWatcher *watcher = context;
    SocketWatch watched[SEARCH_RESPONDER_SOCKETS + 1] = {
        [SEARCH_RESPONDER_SOCKETS] = {watcher->waker.socket, .wanted = SOCKET_READABLE}};
    for (int i = 0; i < SEARCH_RESPONDER_SOCKETS; i++)
        watched[i] = (SocketWatch){watcher->search_responder.sockets[i], .wanted = SOCKET_READABLE};
    for (double looked_s = clock_seconds(); !watcher->thread.stopping;) {
        sockets_wait(watched, COUNT_OF(watched), LOOK_EVERY_MS);
        for (int i = 0; i < SEARCH_RESPONDER_SOCKETS; i++) {
            if (watched[i].ready)
                search_responder_answer(&watcher->search_responder, watched[i].socket,
                                        &watcher->addresses);
        }
        if (clock_seconds() - looked_s >= LOOK_EVERY_MS * 1e-3) {
            look(watcher);
            looked_s = clock_seconds();
        }
    }
}

AddressWatcher *address_watcher_start(const Network *network, Browser *browser,
                                      const char *data_folder, Error *error) {
    AddressWatcher *watcher = memory_zeroed(1, sizeof *watcher);
    if (!waker_open(&watcher->waker)) {
        error_of_system(error, "open a socket");
        free(watcher);
        return NULL;
    }
    watcher->browser = browser;
    watcher->data_folder = paths_format("%s", data_folder ? data_folder : "");
    watcher->choice = network->choice;
    watcher->addresses = network->addresses;
    search_responder_open(&watcher->search_responder,
                          addresses_lookup(&network->addresses, network->choice.bound),
                          network->port);
    if (thread_start(&watcher->thread, run, watcher) || error_of_system(error, "start a thread"))
        return watcher;
    address_watcher_stop(watcher);
    return NULL;
}

void address_watcher_stop(AddressWatcher *watcher) {
    if (!watcher)
        return;
    watcher->thread.stopping = true;
    waker_wake(&watcher->waker);
    thread_join(&watcher->thread);
    waker_close(&watcher->waker);
    search_responder_close(&watcher->search_responder);
    lock_destroy(&watcher->lock);
    free(watcher);
}

bool address_watcher_take_change(AddressWatcher *watcher, Addresses *addresses) {
    lock_take(&watcher->lock);
    bool changed = watcher->changed;
    if (changed)
        *addresses = watcher->addresses;
    watcher->changed = false;
    lock_release(&watcher->lock);
    return changed;
}
