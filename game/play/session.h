// The course of play: title, countdown, round, pause, result, and round again. Time is passed in,
// and turned into whole ticks, so the frame rate never changes what the simulation is given.
#pragma once

#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "play/autosave.h"
#include "play/bursts.h"
#include "play/ghost.h"
#include "play/lobby/lobby.h"
#include "play/player.h"
#include "round/round.h"

typedef enum { PHASE_TITLE, PHASE_COUNTDOWN, PHASE_PLAYING, PHASE_PAUSED, PHASE_RESULT } Phase;

typedef enum {
    CHOICE_PLAY,
    CHOICE_RESUME,
    CHOICE_RESTART,
    CHOICE_NEXT, // mission
    CHOICE_AGAIN,
    CHOICE_HINTS,
    CHOICE_LOBBY,
    CHOICE_QUIT
} Choice;

enum { SESSION_GATHERING_S = 8 }; // from when the first of a party takes a place

typedef struct Mode Mode;

typedef struct {
    Choice items[CHOICE_QUIT + 1];
    int count;
} Menu;

typedef struct {
    Round round;
    const Mode *mode;
    void *mode_state; // of a mode that is not in this folder

    Lobby *lobby; // NULL for the bot, a replay, or a mode that runs itself
    Player players[SIM_MAX_BALLS];
    Phase phase;
    double phase_s;       // time spent in it
    double owed_s;        // not yet simulated
    double tick_budget_s; // the wall time that one advance may spend on ticks; 0 for no limit
    int selected;         // in the menu
    int shown_list;       // which phase's menu, or which page of the lobby
    double list_age_s;    // since that changed
    double gathered_s;    // on a party's title, since the first took a place
    bool frozen;          // time stands still with no menu in the way, for a close look
    bool has_browsed;     // a menu has been moved about in
    bool quit;
    Bursts bursts;
    Ghost ghost;
    Autosave autosave;
    LIST(Event) events; // of the last advance
} Session;

bool session_open(Session *session, const RoundOptions *plan, Error *error);
// Call it before the first round is played.
void session_keep_ghosts(Session *session, const char *data_folder);
// The same, once it has its lobby: takes up the level's saved round, if it has one.
void session_keep_rounds(Session *session);
bool session_close(Session *session, Error *error);

// Neither a replay nor the bot is playing.
bool session_has_player(const Session *session);

// The bot or a replay plays only to fill the screen until someone comes.
bool session_is_showing_off(const Session *session);
// Its menu lies over the title, the pause or the result.
bool session_offers_lobby(const Session *session);
bool session_shows_lobby(const Session *session);
// A replay that was chosen in the menu is on; and with the second, the controls move its camera.
bool session_is_viewing(const Session *session);
bool session_is_flying(const Session *session);

bool session_reduces_motion(const Session *session);

// A saved round has been taken up, and has yet to go on.
bool session_is_resuming(const Session *session);

Menu session_menu(const Session *session);
// The menu has just changed, so a tap on it was aimed at whatever stood there before.
bool session_ignores_taps(const Session *session);
// Call it before a frame's taps are read, or after a slow frame one that waited would be ignored.
void session_age_list(Session *session, double elapsed_s);
void session_act(Session *session, Action action);
void session_choose(Session *session, Choice choice);

// An event of the computer's own devices, and what they are being held to do.
void session_hear(Session *session, const DeviceEvent *event);
void session_steer(Session *session, const DeviceIntent *intents, int count);

// Starts a round with new players, as round_start does. A person's begins with a countdown.
bool session_begin_round(Session *session, const RoundConfig *config, Error *error);
void session_enter(Session *session, Phase phase);
// Starts the round again in another version of its level, which it takes over unless it fails. A
// player's ball stays where it is if it can.
bool session_reload(Session *session, Level *level, Error *error);

void session_advance(Session *session, double elapsed_s);

// Freezes the round, or lets a frozen one have one more tick.
void session_single_step(Session *session);

// How far drawing is between the last two ticks; it goes past 1 on the result screen.
float session_blend(const Session *session);

// On a party's title: until it begins by itself. Zero while nobody has a place.
double session_gathering_s(const Session *session);
double session_countdown_s(const Session *session);

// The time to show: what is left where there is a limit, and otherwise what has gone.
double session_clock_s(const Session *session);
