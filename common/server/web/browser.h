// The browser transport and its thread: libwebsockets serves the page and carries the messages,
// over HTTP and HTTPS alike. requests.c answers plain requests, and websocket.c the faster way.
#pragma once

#include "server/certificate.h"
#include "server/route_queue.h"

typedef struct Browser Browser;

// Borrows the network's listeners.
Browser *browser_create(Phones *phones, Arrivals *arrivals, RouteQueue *route_queue,
                        const Network *network, const Certificate *certificate,
                        const char *page_folder, WireBytes logo_png, Error *error);
bool browser_start(Browser *browser, Error *error);
// From any thread. Takes the certificate, and leaves it zeroed; connections from now on get it.
void browser_replace_certificate(Browser *browser, Certificate *certificate);
// Sends the farewells of phones_close and joins the thread first. Accepts NULL.
void browser_destroy(Browser *browser);
