// A thread that watches the network for the game: it notices new addresses, renews the certificate
// for them, and answers searches.
#pragma once

#include "host/browser.h"

typedef struct Lookout Lookout;

// Starts from the network's addresses. Returns NULL on failure.
Lookout *lookout_start(const Network *network, Browser *browser, const char *data_folder,
                       Error *error);
// Accepts NULL.
void lookout_stop(Lookout *lookout);

// Gives the addresses, if they have changed since the last call. The certificate is ready by then.
bool lookout_take_change(Lookout *lookout, Addresses *addresses);
