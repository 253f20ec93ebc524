// The frame loop: input, ticks, picture, phones, and a wait for the next frame.
#pragma once

#include "app/arguments.h"
#include "app/reloading.h"
#include "play/frame_timing.h"
#include "stand/kiosk.h"

typedef struct {
    Arguments arguments;

    Lobby lobby;
    Session session;
    Window window;
    RenderTarget target;
    Screens *screens;
    Seats seats;
    Desk desk;
    Audio *audio;
    int count_sounded; // the countdown's last number
    Pace pace;
    Rest rest;
    double rested_s;
    Histogram frame_ms; // the work, without the wait
    double running_s;
    bool films; // time is the film's, not the wall clock's
    Film film;
    double next_saved_s; // otherwise
    LevelWatch *watch;

    // At a stand.
    SavedState *saved_state;
    Overrides *overrides;
    Stand *stand;
    Kiosk kiosk;
    int restarts;
} Game;

// Runs until the player quits or --seconds is up. Fails where a frame cannot be drawn or saved.
bool loop_run(Game *game, Error *error);
