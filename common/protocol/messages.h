// What a phone and the game say to each other, as both ends hold it in memory.
// docs/protocol.md gives the bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WIRE_VERSION = 1,
    WIRE_DEFAULT_PORT = 47470,
    WIRE_TOKEN_SIZE = 16,
    WIRE_MAX_CODE_SIZE = 64,
    WIRE_MAX_LANGUAGE_SIZE = 15,
    WIRE_MAX_NAME_SIZE = 64,
    WIRE_MAX_REQUEST_SIZE = 512, // what a phone may say in one packet, request or socket message
    WIRE_MAX_PICTURE_SIDE = 1280,
    WIRE_MAX_FRAME_SIZE = 6 << 20, // holds the largest picture, uncompressed
    WIRE_MOST_ROWS = 10,           // of a menu
    WIRE_MOST_CARDS = 20,          // of a menu
    WIRE_MOST_POINTS = 160,        // of a stroke
    WIRE_FRAME_WINDOW = 2,         // frames sent and not yet acknowledged
};

// ENet's channels. Each has its own order, so that a lost packet on one delays no other.
enum { WIRE_CHANNEL_RELIABLE, WIRE_CHANNEL_STATE, WIRE_CHANNEL_NOTICE, WIRE_CHANNEL_COUNT };

typedef enum {
    WIRE_BUTTON_DASH,
    WIRE_BUTTON_TURN,     // a quick half turn
    WIRE_BUTTON_RECENTRE, // the present grip becomes neutral
    WIRE_BUTTON_CONFIRM,  // start, resume, play again
    WIRE_BUTTON_PAUSE,
    WIRE_BUTTON_VIEW,      // the ride-along camera, on or off
    WIRE_BUTTON_HINTS,     // on or off
    WIRE_BUTTON_RESTART,   // only while the status offers it
    WIRE_BUTTON_MENU,      // opens the menu, or goes back in it
    WIRE_BUTTON_FIRST_ROW, // one for each of its rows
    WIRE_BUTTON_COUNT = WIRE_BUTTON_FIRST_ROW + WIRE_MOST_ROWS
} WireButton;

// The phone's whole state, so that a lost or skipped message loses no press and no drag.
typedef struct {
    uint32_t sequence;
    bool has_accel;
    float accel[3]; // m/s² with gravity; x right, y up the screen, z out of it
    bool has_stick;
    float stick[2]; // right, forward in -1..1; overrides tilt
    bool touching;
    uint8_t stroke;                     // counts the camera finger's landings, and wraps
    float touch_start[2];               // where this stroke began, 0..1 from the top left
    float touch[2];                     // where it is now, or where it ended
    uint8_t presses[WIRE_BUTTON_COUNT]; // each counts its button's presses, and wraps
} WireInput;

typedef enum {
    WIRE_PHASE_TITLE,
    WIRE_PHASE_COUNTDOWN, // hold still: this grip becomes neutral
    WIRE_PHASE_PLAYING,
    WIRE_PHASE_PAUSED,
    WIRE_PHASE_WON,
    WIRE_PHASE_TIME_UP,
} WirePhase;

// The coach's part of a status. All zeros has nothing to show.
typedef struct {
    bool hints_off;
    bool offers_restart;
    bool teaches_roll, teaches_look;
    float near_miss_m; // the diameter at which what was just bumped would stick
    char near_miss_name[96];
    char hint[256];
} WireCoaching;

enum { WIRE_PICTURE_NAME_SIZE = 24 };

typedef struct {
    char label[64], detail[48];
    char picture[WIRE_PICTURE_NAME_SIZE]; // the name of a file that the game serves, or empty
} WireRow;

// The game's own menu, for levels and settings. All zeros is a game that has none.
typedef struct {
    bool offered;       // pressing menu would open it
    bool shows_picture; // the frames are part of it, so keep the rows out of their way
    uint8_t row_count;  // 0 while it is shut
    char title[64];
    WireRow rows[WIRE_MOST_ROWS];
    uint8_t card_count; // things to look at and not to press, which stand in for the frames
    WireRow cards[WIRE_MOST_CARDS];
} WireMenu;

// What a client draws over the picture.
typedef struct {
    WirePhase phase;
    bool steering;    // false while another phone has the ball
    bool counts_down; // `seconds` is time left, not time played
    float seconds;    // in the countdown: until the start
    float diameter_m;
    float progress; // toward the goal, 0..1
    uint32_t picked;
    float move[2];    // what the game makes of the controls: right, forward in -1..1
    char message[96]; // UTF-8: the last pickup's name, or what just came within reach
    WireCoaching coaching;
    bool hides_clock;
    uint8_t player; // 1 to 4 in a round of several; otherwise 0
    WireMenu menu;
    bool reduces_motion;
    char goal[96];     // "Reach 25.0 cm"
    char headline[96]; // of a result
    char summary[160]; // of a result, one fact a line
    char speech[256];  // what the host says: a mission's brief, or her verdict
} WireStatus;

typedef enum {
    WIRE_EVENT_PICKUP,
    WIRE_EVENT_BUMP,
    WIRE_EVENT_MILESTONE,
    WIRE_EVENT_WON
} WireEventType;

// A moment that the player should feel.
typedef struct {
    WireEventType type;
    float strength; // 0..1
} WireEvent;

typedef enum {
    WIRE_STAGE_VISITING, // it has no place in the queue
    WIRE_STAGE_WAITING,
    WIRE_STAGE_CALLED, // the ball is held for it
    WIRE_STAGE_PLAYING,
    WIRE_STAGE_FINISHED, // it has a result, and no place
} WireStage;

// Why a visitor is where they are.
typedef enum {
    WIRE_REMARK_NONE,
    WIRE_REMARK_PASSED_OVER,  // it did not answer, and will be called once more
    WIRE_REMARK_MISSED,       // it did not answer that call either, and has lost its place
    WIRE_REMARK_ADDRESS_FULL, // its address already holds two places
    WIRE_REMARK_QUEUE_FULL,
    WIRE_REMARK_REMOVED,         // by the operator
    WIRE_REMARK_NEWCOMERS_FIRST, // it has played, so its wait may grow
} WireRemark;

typedef enum {
    WIRE_NAME_FINE,
    WIRE_NAME_EMPTY,
    WIRE_NAME_TOO_LONG,
    WIRE_NAME_BLOCKED,
    WIRE_NAME_TAKEN // another visitor has it
} WireNameVerdict;

// All zeros until a round has been played.
typedef struct {
    uint32_t score; // names its picture, /photo/SCORE.png; zero where none could be kept
    bool won;
    float diameter_m;
    uint32_t picked;
    uint32_t rank, rank_of;              // today, on its board
    char likeness[96];                   // "As big as a beach ball"
    char haul[256];                      // the largest things rolled up, one a line: "Banana × 3"
    char winner[WIRE_MAX_NAME_SIZE + 1]; // of a versus party; empty for none
    char summary[160];                   // as in a status
} WireResult;

// What has become of a visitor's drawing.
typedef enum {
    WIRE_DRAWING_CLOSED, // none is taken from this phone now
    WIRE_DRAWING_OPEN,
    WIRE_DRAWING_TRY_AGAIN, // the stroke made no shape
    WIRE_DRAWING_TOO_SOON,
    WIRE_DRAWING_HELD, // for the operator to approve
    WIRE_DRAWING_QUEUED,
    WIRE_DRAWING_DROPPED, // into the round
    WIRE_DRAWING_ROLLED_UP,
    WIRE_DRAWING_REMOVED,
} WireDrawing;

// A phone's standing at a demo stand. Only a stand sends it.
typedef struct {
    WireStage stage;
    WireRemark remark;
    bool house;      // the stand's own phone, handed from person to person
    bool setting_up; // as the phone last wished
    uint16_t place;  // while waiting; 1 is next
    // Called: the time left to answer. Playing: until an idle round is ended, once that is near.
    // In both, 0 is no hurry. Otherwise the likely wait.
    float seconds;
    uint32_t wish;                // the number of the last wish that was acted on
    WireNameVerdict name_verdict; // on the last name that it wished for
    char name[WIRE_MAX_NAME_SIZE + 1];
    WireResult result;
    bool takes_cheers;
    WireDrawing drawing;
    bool has_answered; // called, and waiting only for the rest of the party
} WireTicket;

typedef enum {
    WIRE_WISH_JOIN,   // take a place in the queue
    WIRE_WISH_LEAVE,  // give it up, or end the round
    WIRE_WISH_READY,  // here, with controls chosen: joins, ends a set-up, and answers a call
    WIRE_WISH_SET_UP, // choosing controls or moving to HTTPS, so hold the timeouts
    WIRE_WISH_RENAME,
    WIRE_WISH_DRAW,
    WIRE_WISH_CHEER,
} WireWishKind;

// One line, with its points at even times, so that their spacing is the finger's speed.
typedef struct {
    uint32_t color; // 0xRRGGBB
    uint8_t count;
    uint8_t points[WIRE_MOST_POINTS][2]; // right and down, across a square
} WireStroke;

// What a visitor asks of a stand. It is repeated until a ticket has its number.
typedef struct {
    uint32_t number; // one more than the ticket's
    uint8_t kind;    // a WireWishKind, or one from a later version, which is counted and ignored
    char text[256];  // the name, as typed
    WireStroke stroke;
} WireWish;

// A phone's proof of its seat. All zeros is no token.
typedef struct {
    uint8_t bytes[WIRE_TOKEN_SIZE];
} WireToken;

typedef struct {
    uint8_t oldest_version, newest_version;
    WireToken token; // to come back to a seat; the code is needed only where this fails
    char code[WIRE_MAX_CODE_SIZE + 1];
    char language[WIRE_MAX_LANGUAGE_SIZE + 1]; // for status messages, such as "ja"; may be empty
} WireHello;

typedef struct {
    uint8_t version;
    WireToken token;
    uint16_t https_port;
    uint32_t visit; // counts hellos
} WireWelcome;

typedef enum {
    WIRE_REFUSAL_WRONG_CODE,
    WIRE_REFUSAL_TOO_MANY_GUESSES,
    WIRE_REFUSAL_FULL,
    WIRE_REFUSAL_VERSION,
    WIRE_REFUSAL_NO_SEAT, // the token is unknown, or was used again elsewhere: say hello again
} WireRefusalReason;

typedef struct {
    uint8_t reason; // a WireRefusalReason, or one from a later version
    char text[160]; // in English, with the remedy
} WireRefusal;

// The pictures that a phone asks for. A zero side asks for none.
typedef struct {
    uint16_t width, height;
    uint8_t frames_per_s; // at most; zero leaves it to the game
} WireView;

typedef struct {
    uint32_t number;
    uint32_t input_sequence; // the newest input that the picture reflects
    uint32_t png_size;
    const uint8_t *png; // borrowed from the bytes that were read
} WireFrame;

typedef enum {
    WIRE_HELLO = 1,
    WIRE_WELCOME,
    WIRE_REFUSAL,
    WIRE_ATTACH, // ties a further connection or a request to a seat
    WIRE_GOODBYE,
    WIRE_INPUT,
    WIRE_VIEW,
    WIRE_FRAME,
    WIRE_NOTICE, // a frame's last byte has been written to TCP
    WIRE_ACK,    // this frame and all before it are done with
    WIRE_STATUS,
    WIRE_EVENT,
    WIRE_ALIVE, // keeps a quiet connection from looking dead
    WIRE_TICKET,
    WIRE_WISH,
} WireType;

typedef struct {
    WireType type;
    union {
        WireHello hello;
        WireWelcome welcome;
        WireRefusal refusal;
        struct { // ATTACH
            WireToken token;
            uint32_t visit; // the welcome's, or zero for whichever is the newest
        };
        WireInput input;
        WireView view;
        WireFrame frame;
        uint32_t frame_number; // NOTICE and ACK
        WireStatus status;
        WireEvent event;
        WireTicket ticket;
        WireWish wish;
    };
} WireMessage;
