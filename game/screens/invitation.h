// The card that a phone joins from: the QR code, the address and code for typing, and how far the
// last phone got. Beside it go the machine's other addresses, and tips when no phone arrives.
#pragma once

#include "host/host.h"
#include "screens/qr.h"
#include "screens/widgets.h"

#define INVITATION_SIZE ((vec2s){{384, 532}})

// Starts zeroed.
typedef struct Invitation {
    Qr join, wifi;
    char address[128], code[96]; // as they are shown
    Addresses addresses;
    Arrival arrival;
} Invitation;

void invitation_destroy(Invitation *invitation);

// Call it every frame. The QR code is made again only when its text changes.
void invitation_follow(Invitation *invitation, Host *host);
void invitation_follow_wifi(Invitation *invitation, const char *name, const char *password);

void invitation_draw(Page *page, vec2s top_left);
void invitation_draw_no_signal(Page *page, vec2s foot, float height);

// A card that grows upward from its bottom left corner, where there is anything to say.
void invitation_draw_help(Page *page, vec2s bottom_left, float width);
