// Merges every device into one Input a tick. The device that last moved steers, so that a phone
// lying tilted on the table cannot fight a gamepad; looking and presses count from any.
#pragma once

#include "sim/input.h"

typedef enum { DEVICE_KEYS, DEVICE_MOUSE, DEVICE_PAD, DEVICE_PHONE, DEVICE_COUNT } Device;

// What one device wants, once a frame.
typedef struct {
    vec2s move;      // right, forward
    vec2s look_rate; // turn right, look up, in -1..1
    vec2s look_deg;  // a drag since the last frame
    uint8_t buttons; // InputButton: new presses, and whether the camera is held
    bool silent;     // nothing has been heard from the device, which is not the player letting go
} Intent;

// The player's own taste. All zeros is the usual.
typedef struct {
    int keenness; // -1, 0 or 1
    bool inverts_roll, inverts_turn, inverts_pitch;
} Feel;

// Starts zeroed.
typedef struct {
    Feel feel;
    Intent intents[DEVICE_COUNT];
    vec2s noticed[DEVICE_COUNT]; // each device's move when it last changed by much
    Device owner;
    bool claimed; // some device has made a deliberate move
    vec2s look_owed_deg;
    uint8_t presses_owed;
} Steering;

void steering_offer(Steering *steering, Device device, Intent intent);

// For the next tick.
void steering_press(Steering *steering, uint8_t buttons);
vec2s steering_move(const Steering *steering);

// Call it once for each tick.
Input steering_next(Steering *steering);

// Forgets drags and presses that no tick has used, as after a pause.
void steering_discard(Steering *steering);
