// Where a device's wishes go.
#pragma once

#include "play/places.h"

// Using a device takes it a place in a party, unless it is being used in a menu.
static inline void seat_offer(Session *session, Holder holder, Device device, Intent intent) {
    bool is_in_menu = session_shows_lobby(session) || session->phase == PHASE_PAUSED;
    bool is_used = glms_vec2_norm(intent.move) > 0.5f || (intent.buttons & INPUT_DASH);
    int place =
        is_used && !is_in_menu ? places_claim(session, holder) : places_find(session, holder);
    if (place != NO_PLACE)
        steering_offer(&session->players[place].steering, device, intent);
}
