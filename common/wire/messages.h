// What a phone and the game say to each other, as both ends hold it in memory.
// docs/protocol.md gives the bytes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    WIRE_BUTTON_DASH,
    WIRE_BUTTON_TURN,     // a quick half turn
    WIRE_BUTTON_RECENTRE, // the present grip becomes neutral
    WIRE_BUTTON_CONFIRM,  // start, resume, play again
    WIRE_BUTTON_PAUSE,
    WIRE_BUTTON_VIEW, // the ride-along camera, on or off
    WIRE_BUTTON_COUNT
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
