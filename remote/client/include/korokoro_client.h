// Makes a program a remote for Korokoro: it sends tilt, touch and buttons, and receives pictures,
// status and moments to feel. Build with `pkg-config --cflags --libs korokoro-client`.
//
// The library has no thread and no callback. Use a client from one thread, and at least every
// 50 ms call korokoro_send_input and then korokoro_poll. Once it has joined, it comes back by
// itself from any loss.
//
// What it returns a pointer to is its own, and lasts until the next korokoro_poll. Later versions
// may add fields at the end of a struct and values to an enum: ignore those that you don't know.
#ifndef KOROKORO_CLIENT_H
#define KOROKORO_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

enum { KOROKORO_DEFAULT_PORT = 47470 };

typedef struct KorokoroClient KorokoroClient;

typedef enum {
    KOROKORO_STATE_JOINING,
    KOROKORO_STATE_JOINED,
    KOROKORO_STATE_NO_PICTURES, // reconnecting, while input still gets through
    KOROKORO_STATE_LOST,        // reconnecting
    KOROKORO_STATE_GAME_CLOSED, // waiting for it to start again
    KOROKORO_STATE_FAILED,      // final: no game at first, a wrong code, or another refusal
} KorokoroState;

typedef enum {
    KOROKORO_BUTTON_DASH,
    KOROKORO_BUTTON_TURN,     // a quick half turn
    KOROKORO_BUTTON_RECENTRE, // the present grip becomes neutral
    KOROKORO_BUTTON_CONFIRM,  // start, resume, play again
    KOROKORO_BUTTON_PAUSE,
    KOROKORO_BUTTON_VIEW,      // the ride-along camera, on or off
    KOROKORO_BUTTON_HINTS,     // on or off
    KOROKORO_BUTTON_RESTART,   // only while the status offers it
    KOROKORO_BUTTON_MENU,      // opens the menu, or goes back in it
    KOROKORO_BUTTON_FIRST_ROW, // add the index of one of its rows
} KorokoroButton;

typedef enum {
    KOROKORO_PHASE_TITLE,
    KOROKORO_PHASE_COUNTDOWN, // hold still: this grip becomes neutral
    KOROKORO_PHASE_PLAYING,
    KOROKORO_PHASE_PAUSED,
    KOROKORO_PHASE_WON,
    KOROKORO_PHASE_TIME_UP,
} KorokoroPhase;

typedef enum {
    KOROKORO_MOMENT_PICKUP,
    KOROKORO_MOMENT_BUMP,
    KOROKORO_MOMENT_MILESTONE,
    KOROKORO_MOMENT_WON,
} KorokoroMomentType;

// It may be smaller than was asked for, and differ from the last: scale it to the screen. Out of
// turn at a stand its shape may differ too.
typedef struct {
    int width, height;
    const uint8_t *rgba; // top row first, with no padding; NULL where the PNG is damaged
    const uint8_t *png;  // as received
    size_t png_size;
    uint32_t input_sequence; // the newest korokoro_send_input that it reflects
} KorokoroFrame;

enum { KOROKORO_MOST_ROWS = 10, KOROKORO_MOST_CARDS = 20 };

typedef struct {
    const char *label, *detail;
    const char *picture; // a PNG that the game serves over HTTP, or empty
} KorokoroRow;           // these come in an array, so it will not grow

// The game's own, for levels and settings.
typedef struct {
    const char *title;
    bool shows_picture; // the frames are part of it, so keep the rows out of their way
    int row_count;
    const KorokoroRow *rows;
    int card_count; // things to look at and not to press, which can be drawn in place of the frames
    const KorokoroRow *cards;
} KorokoroMenu;

// What to draw over the picture.
typedef struct {
    KorokoroPhase phase;
    bool steering;    // false while another phone has the ball
    bool counts_down; // `seconds` is time left, not time played
    float seconds;    // in the countdown: until the start
    float diameter_m; // zero while a mission hides it
    float progress;   // toward the goal, 0..1
    uint32_t picked;
    float move[2];       // what the game makes of the controls: right, forward in -1..1
    const char *message; // the last pickup's name or other news, as plain UTF-8; may be empty
    bool hints_off;
    bool offers_restart;             // nothing is left in reach: show a way to press restart
    bool teaches_roll, teaches_look; // the player has yet to try it: show how
    float near_miss_m;          // the diameter at which what was just bumped would stick, or zero
    const char *near_miss_name; // that thing's; these two are like `message`
    const char *hint;           // why to follow the arrow in the picture
    bool hides_clock;
    int player;               // 1 to 4 in a round of several; otherwise 0
    bool offers_menu;         // show a way to press menu
    const KorokoroMenu *menu; // NULL while it is shut
    bool reduces_motion;
    const char *goal;     // "Reach 25.0 cm"; these four are like `message`
    const char *headline; // of a result
    const char *summary;  // of a result, one fact a line
    const char *
        speech; // of the host, in up to two lines: show it with an open menu, or else with a result
} KorokoroStatus;

// Something to vibrate for.
typedef struct {
    KorokoroMomentType type;
    float strength; // 0..1
} KorokoroMoment;

typedef enum {
    KOROKORO_STAGE_VISITING, // it has no place in the queue
    KOROKORO_STAGE_WAITING,
    KOROKORO_STAGE_CALLED, // the ball is held for it: wish READY when the person answers
    KOROKORO_STAGE_PLAYING,
    KOROKORO_STAGE_FINISHED, // it has a result, and no place
} KorokoroStage;

typedef enum {
    KOROKORO_REMARK_NONE,
    KOROKORO_REMARK_PASSED_OVER,  // it did not answer, and will be called once more
    KOROKORO_REMARK_MISSED,       // it did not answer that call either, and has lost its place
    KOROKORO_REMARK_ADDRESS_FULL, // its address already holds two places
    KOROKORO_REMARK_QUEUE_FULL,
    KOROKORO_REMARK_REMOVED,         // by the operator
    KOROKORO_REMARK_NEWCOMERS_FIRST, // it has played, so its wait may grow
} KorokoroRemark;

typedef enum {
    KOROKORO_NAME_FINE,
    KOROKORO_NAME_EMPTY,
    KOROKORO_NAME_TOO_LONG,
    KOROKORO_NAME_BLOCKED,
    KOROKORO_NAME_TAKEN, // another visitor has it
} KorokoroNameVerdict;

typedef enum {
    KOROKORO_WISH_JOIN,   // take a place in the queue
    KOROKORO_WISH_LEAVE,  // give it up, or end the round
    KOROKORO_WISH_READY,  // the person is here: joins, ends a set-up, and answers a call
    KOROKORO_WISH_SET_UP, // busy with controls or a name, so hold the timeouts
    KOROKORO_WISH_RENAME,
    KOROKORO_WISH_DRAW, // use korokoro_draw
    KOROKORO_WISH_CHEER,
} KorokoroWish;

// What has become of the visitor's drawing.
typedef enum {
    KOROKORO_DRAWING_CLOSED, // none is taken now
    KOROKORO_DRAWING_OPEN,
    KOROKORO_DRAWING_TRY_AGAIN, // the stroke made no shape
    KOROKORO_DRAWING_TOO_SOON,
    KOROKORO_DRAWING_HELD, // for the operator to approve
    KOROKORO_DRAWING_QUEUED,
    KOROKORO_DRAWING_DROPPED, // into the round
    KOROKORO_DRAWING_ROLLED_UP,
    KOROKORO_DRAWING_REMOVED,
} KorokoroDrawing;

typedef struct {
    float x, y; // 0..1 from the top left of a square pad
    float seconds;
} KorokoroPoint; // the caller makes these, so it will not grow

typedef struct {
    uint32_t score; // for korokoro_fetch_photo; zero where no picture could be kept
    bool won;
    float diameter_m;
    uint32_t picked;
    int rank, rank_of;    // today, on its board, from 1; zero for none
    const char *likeness; // "As big as a beach ball"
    const char *haul;     // the largest things rolled up, one a line; may be empty
    const char *winner;   // of a versus party, by name; may be empty
    const char *summary;  // the time, or the party's ranks or total, one a line; may be empty
} KorokoroResult;

// This remote's standing at a demo stand.
typedef struct {
    KorokoroStage stage;
    KorokoroRemark remark;
    bool house;      // it is the stand's own, handed from person to person
    bool setting_up; // as it last wished
    int place;       // while waiting; 1 is next
    // Called: the time left to answer. Playing: until an idle round is ended, once that is near.
    // In both, 0 is no hurry. Otherwise the likely wait.
    float seconds;
    KorokoroNameVerdict name_verdict; // on the last name that it wished for
    const char *name;                 // plain UTF-8, as are the result's texts
    const KorokoroResult *result;     // of its last round, until the next begins; or NULL
    bool takes_cheers;
    KorokoroDrawing drawing;
    bool has_answered; // called, and waiting only for the rest of the party
} KorokoroTicket;

// The proof of a seat, and so a secret. All zeros is none.
typedef struct {
    uint8_t bytes[16];
} KorokoroToken;

// Exactly one field is set.
typedef struct {
    const KorokoroFrame *frame;
    const KorokoroStatus *status;
    const KorokoroMoment *moment;
    bool state_changed;
    const KorokoroTicket *ticket; // on a change, and at least once a second
    const KorokoroFrame *photo;   // `rgba` is NULL where it could not be fetched
} KorokoroEvent;

typedef struct {
    uint32_t frames;
    uint32_t notices; // of frames, over UDP; fewer than the frames where datagrams are lost
    uint64_t png_bytes;
} KorokoroCounts;

typedef struct {
    char host[16]; // an IPv4 address
    int port;
    char name[48];   // its machine's, in printable ASCII; anyone on the network can claim any
    bool compatible; // it speaks this library's version of the protocol
} KorokoroGame;      // the caller makes these, so it will not grow

// Finds games by a broadcast on each local network, and blocks for the whole time; a second is
// enough. Returns how many of `games` it filled, or -1 where no socket could be opened.
int korokoro_search(KorokoroGame *games, int capacity, int wait_ms);

// Starts joining. `host` is an IPv4 address, or a name, whose look-up blocks. `language` is a tag
// such as "ja" for status messages, or NULL. Never returns NULL: see korokoro_state.
KorokoroClient *korokoro_open(const char *host, int port, const char *code, const char *language);
// Gives up the seat and frees the client. Accepts NULL.
void korokoro_close(KorokoroClient *client);

// To keep a seat between runs, save its token, end with korokoro_suspend, and start with
// korokoro_resume. A game that does not know the token gives a new seat, and so a new token.
KorokoroToken korokoro_token(const KorokoroClient *client);
// As korokoro_close, but the game holds the seat: for a minute, or while it has a place at a stand.
void korokoro_suspend(KorokoroClient *client);
// As korokoro_open, but with a token it waits for a game that is not there yet.
KorokoroClient *korokoro_resume(const char *host, int port, const char *code, const char *language,
                                KorokoroToken token);

// Asks for pictures of this shape and at most this size and rate. A zero side asks for none, as at
// the start, and a zero rate leaves it to the game.
void korokoro_set_view(KorokoroClient *client, int width, int height, int frames_per_s);

// Does the library's work and returns the next event, or NULL if none comes within the time.
// Call it until it returns NULL, or pictures will fall behind.
const KorokoroEvent *korokoro_poll(KorokoroClient *client, int timeout_ms);

KorokoroState korokoro_state(const KorokoroClient *client);
// What is happening or what went wrong, as one line of English; empty while joined.
const char *korokoro_state_text(const KorokoroClient *client);
const KorokoroCounts *korokoro_counts(const KorokoroClient *client);

// Each of these holds until it is set again, and NULL means none.
// m/s² with gravity: x right, y up the screen, z out of it. Flat on a table is {0, 0, 9.81}.
void korokoro_set_accel(KorokoroClient *client, const float *xyz);
// Right and forward, in -1..1. It overrides tilt.
void korokoro_set_stick(KorokoroClient *client, const float *right_forward);
// The finger that turns the camera, in 0..1 from the screen's top left.
void korokoro_set_touch(KorokoroClient *client, const float *xy);
// Ignored while the game is out of reach, since acting on it late would surprise.
void korokoro_press(KorokoroClient *client, KorokoroButton button);

// Sends all of that if it has changed or a repeat is due, and returns its sequence number; else
// zero. The first starts the game's countdown, and 400 ms without one is neutral input.
uint32_t korokoro_send_input(KorokoroClient *client);

// A demo stand has a queue. A program that uses none of what follows still gets its turn, as its
// input joins and answers a call. One that wishes should send input only while called or playing.

// The newest ticket, or NULL where the game is not known to be a stand.
const KorokoroTicket *korokoro_ticket(const KorokoroClient *client);
// Wishes reach a stand in order, and are repeated through any loss until it has acted on them.
// `name` is for RENAME, and otherwise NULL. Returns false where eight are waiting already.
bool korokoro_wish(KorokoroClient *client, KorokoroWish wish, const char *name);
// Wishes for a line of any length to become a prop, in the colour 0xRRGGBB.
bool korokoro_draw(KorokoroClient *client, const KorokoroPoint *points, int count, uint32_t color);
// Once this is zero, the newest ticket is the answer to them all.
int korokoro_wishes_waiting(const KorokoroClient *client);
// Starts to fetch the picture of a result's ball. One `photo` event follows, for the last call.
void korokoro_fetch_photo(KorokoroClient *client, uint32_t score);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
