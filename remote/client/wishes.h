// The wishes that a stand has yet to act on. One at a time is numbered and repeated, so each
// counts once through loss, a new connection or a restarted game. No socket, no clock.
#pragma once

#include "protocol/messages.h"

enum { WISHES_MOST = 8 };

// Starts zeroed.
typedef struct {
    WireWish list[WISHES_MOST]; // only the first has a number, and only once it has been sent
    int count;
    bool has_ticket; // since the last WELCOME
    uint32_t acted_on;
    double sent_s;
} Wishes;

// Returns false when there is no room. Too long a text is cut between two characters. The stroke
// may be NULL.
bool wishes_add(Wishes *wishes, WireWishKind kind, const char *text, const WireStroke *stroke);

void wishes_hear_welcome(Wishes *wishes, bool same_seat);
void wishes_hear_ticket(Wishes *wishes, uint32_t acted_on);

// The wish to send now, or NULL.
const WireWish *wishes_due(Wishes *wishes, double now_s);
