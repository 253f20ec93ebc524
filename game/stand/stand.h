// Runs a stand: it passes what phones do to the queue, puts on the rounds that the queue calls for,
// keeps their scores, and tells the phones, the screen and the pages.
#pragma once

#include "audio/audio.h"
#include "play/seats.h"
#include "stand/pages/pages.h"
#include "stand/saved_state.h"
#include "view/screens.h"

typedef struct Stand Stand;

// All of it must outlive the stand. The host must have been started with saved_state_lend_seats.
typedef struct {
    Session *session;
    Seats *seats;
    Screens *screens;
    Audio *audio;
    SavedState *saved_state;
    const StandSettings *rules;
    Overrides *overrides;
    const char *data_folder;
    const char *record;  // where to copy each player's replay; may be NULL
    bool has_moved_port; // the usual one was taken
    int restarts;
} StandWorld;

// It becomes the session's mode.
Stand *stand_create(const StandWorld *world);
// Scores any round that is under way. Accepts NULL.
void stand_destroy(Stand *stand);
