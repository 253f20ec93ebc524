// Runs a stand: it passes what phones do to the queue, puts on the rounds that the queue calls for,
// keeps their scores, and tells the phones, the screen and the pages.
#pragma once

#include "attendant/logbook.h"
#include "audio/audio.h"
#include "pages/pages.h"
#include "play/seats.h"
#include "screens/screens.h"

typedef struct Attendant Attendant;

// All of it must outlive the attendant. The host must have been started with logbook_lend_seats.
typedef struct {
    Session *session;
    Seats *seats;
    Screens *screens;
    Audio *audio;
    Logbook *logbook;
    const HouseRules *rules;
    Amendments *amendments;
    const char *data_folder;
    const char *record;  // where to copy each player's replay; may be NULL
    bool has_moved_port; // the usual one was taken
    int restarts;
} AttendantWorld;

Attendant *attendant_create(const AttendantWorld *world);
// Scores any round that is under way. Accepts NULL.
void attendant_destroy(Attendant *attendant);

// Before and after the frame's ticks. `key_digits` is the marquee's.
void attendant_prepare(Attendant *attendant, double elapsed_s);
void attendant_conclude(Attendant *attendant, int key_digits);

// Whether the keyboard and gamepads have the ball.
bool attendant_desk_plays(const Attendant *attendant);
// Someone has pressed a key or a button; only one that `confirms` takes a place in the queue.
void attendant_note_desk(Attendant *attendant, bool confirms);

bool attendant_pin_matches(Attendant *attendant, const char *digits);
