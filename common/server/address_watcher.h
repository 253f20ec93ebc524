// A thread that watches the network for the game: it notices new addresses, renews the certificate
// for them, and answers searches.
#pragma once

#include "server/web/browser.h"

typedef struct AddressWatcher AddressWatcher;

// Starts from the network's addresses. Returns NULL on failure.
AddressWatcher *address_watcher_start(const Network *network, Browser *browser,
                                      const char *data_folder, Error *error);
// Accepts NULL.
void address_watcher_stop(AddressWatcher *address_watcher);

// Gives the addresses, if they have changed since the last call. The certificate is ready by then.
bool address_watcher_take_change(AddressWatcher *address_watcher, Addresses *addresses);
