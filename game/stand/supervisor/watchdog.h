// Decides when a game has hung, and whether and when to start it again. The time is passed in.
#pragma once

#include <stdbool.h>

// Starts zeroed.
typedef struct {
    int lives;           // begun so far
    int short_lives;     // in a row, up to the last that ended
    int failed_starts;   // likewise
    double start_took_s; // when a life last got through its first frames

    bool has_beaten, has_started, has_hung; // this life
    unsigned beats;
    double looked_s, lived_s, silent_s, stopped_s, quitting_s;
    double slowness_s; // the silence that recent frames, or the start, make likely
    bool was_excused;
} Watchdog;

// What the game's process shows of itself.
typedef struct {
    unsigned beats; // in this life; it may wrap
    double excused_s;
    bool told_to_quit;
    bool stopped; // by a signal, so no excuse holds
} Heartbeat;

void watchdog_begin_life(Watchdog *watchdog, double now_s);

// Call it several times a second. Returns true once, when the game must be killed. A long gap
// between two calls counts for little, since the game was likely not running either.
bool watchdog_look(Watchdog *watchdog, Heartbeat pulse, double now_s);

// `exit_status` is -1 after a signal. Returns the wait before the next life, or -1 for no more.
double watchdog_end_life(Watchdog *watchdog, int exit_status);
