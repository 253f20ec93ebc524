// One run of the remote: input out, frames in, and the figures for the report.
#pragma once

#include "core/histogram.h"
#include "script.h"
#include "window.h"

#include <stdatomic.h>
#include <stdio.h>

enum { SESSION_TIMED_INPUTS = 1 << 14 };

// The caller sets the first group and zeroes the rest.
typedef struct {
    RemoteWindow *window;      // NULL when headless
    SensorScript *script;      // NULL leaves the tilt to the window's controls
    const char *frames_folder; // NULL saves none
    RemoteScreen largest_view;
    double seconds; // from the start; infinite for no limit
    const atomic_bool *interrupted;
    Visit visit;

    KorokoroClient *client;
    double joined_s;                     // zero until then
    double queued_s, turn_s;             // for how long in all, and when the last turn began
    double sent_s[SESSION_TIMED_INPUTS]; // by sequence number
    uint32_t newest_sent, newest_shown;
    Histogram input_to_frame_ms;
} RemoteSession;

// Joins, and takes turns until the end. Like a turn, it returns the program's exit status, with
// the error set unless that is zero.
int session_run(RemoteSession *session, const char *host, int port, const char *code, Error *error);
void session_join(RemoteSession *session, const char *host, int port, const char *code);
int session_take_turn(RemoteSession *session, Error *error);

void session_write_report(const RemoteSession *session, FILE *file);
// Leaves the game, and gives up the seat unless a file keeps it.
void session_destroy(RemoteSession *session);
