// The frame loop: input, ticks, picture, phones, and a wait for the next frame.
#pragma once

#include "app/arguments.h"
#include "app/phone_pictures.h"
#include "core/subprocess.h"
#include "gfx/window.h"
#include "level/reload.h"
#include "play/frame_timing.h"
#include "play/input/devices.h"
#include "stand/stand.h"

enum { GAME_DOUBLINGS = 20 };

typedef struct {
    Arguments arguments;

    Lobby lobby;
    Session session;
    Window window;
    RenderTarget target;
    PhonePictures phone_pictures;
    Screens *screens;
    Seats seats;
    Devices devices;
    Audio *audio;
    int count_sounded; // the countdown's last number
    Pace pace;
    Rest rest;
    double rested_s;
    Histogram frame_ms;                             // the work, without the wait
    Histogram frame_ms_by_doubling[GAME_DOUBLINGS]; // of the first ball, in play
    Histogram triangles;
    double detail_sum, least_detail; // over the same frames as `triangles`
    double running_s;
    bool films; // time is the film's, not the wall clock's
    Film film;
    double next_saved_s; // otherwise
    LevelWatch *watch;

    // For one's own levels.
    Subprocess picture_maker, installer;
    int pictured_level;
    LIST(char *) dropped_files; // that wait to be installed
    bool opens_editor;          // once it has quit

    // At a stand.
    SavedState *saved_state;
    Overrides *overrides;
    Stand *stand;

    int restarts;
} Game;

// Runs until the player quits or --seconds is up. Fails where a frame cannot be drawn or saved.
bool loop_run(Game *game, Error *error);
