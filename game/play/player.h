// One of the four places in a session: who steers its ball, and what they are being shown.
#pragma once

#include "play/feedback.h"
#include "play/input/action.h"
#include "protocol/messages.h"

// Starts zeroed, but for the news.
typedef struct {
    bool is_held; // only in a party; otherwise every device steers the first ball
    Holder holder;
    char name[WIRE_MAX_NAME_SIZE + 1]; // empty away from a stand
    Steering steering;
    bool wants_countdown; // a phone has the ball, and needs a moment held still
    bool phone_tilts;     // that phone steers by its accelerometer
    double settling_s;    // left of that moment, for one who joins a round that is under way
    Device last_pressed;  // keys or gamepad
    News news;
    Lesson lesson;
} Player;
