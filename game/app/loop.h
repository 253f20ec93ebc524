// The frame loop: input, ticks, picture, phones, and a wait for the next frame.
#pragma once

#include "arguments.h"
#include "desk/kiosk.h"
#include "play/film.h"
#include "play/pace.h"
#include "play/rest.h"
#include "reloading.h"

typedef struct {
    Arguments arguments;

    Home home;
    Session session;
    Window window;
    Target target;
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
    Logbook *logbook;
    Amendments *amendments;
    Attendant *attendant;
    Kiosk kiosk;
    int restarts;
} Game;

// Runs until the player quits or --seconds is up. Fails where a frame cannot be drawn or saved.
bool loop_run(Game *game, Error *error);
