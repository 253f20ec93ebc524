// What a person asks for with a key or a button, whatever the device and whatever is on the screen.
#pragma once

#include "play/input/steering.h"

typedef enum {
    ACTION_NONE,
    ACTION_CONFIRM,
    ACTION_PAUSE,
    ACTION_ESCAPE, // a pause, where there is nothing else to escape from
    ACTION_START,  // confirms on the title, and is a pause elsewhere
    ACTION_PREVIOUS,
    ACTION_NEXT,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_BACK,
    ACTION_LOBBY,   // opens its menu, or goes back in it
    ACTION_HINTS,   // on or off
    ACTION_RESTART, // only while the coach offers it
    ACTION_FREEZE,
    ACTION_STEP,
    ACTION_COLLIDERS,
    ACTION_TIMES,
    ACTION_FULL_SCREEN,
    ACTION_POINT,
    ACTION_CLICK,
    ACTION_UNPLUG,
    ACTION_QUIT
} Action;

// A phone, a gamepad, or a half of the keyboard. The mouse goes with the left half.
typedef struct {
    Device device;
    uint32_t id;
} Holder;

// All zeros is nothing.
typedef struct {
    Action action;
    Holder holder;
    bool is_press;  // of a key or a gamepad's button, whether or not that means anything
    uint8_t button; // the InputButton that it is during a round, or 0
    char digit;     // that is on the key, or '\0'
    vec2s pointer;  // in the window's pixels, for a point or a click
} DeviceEvent;

// What one device is being held to do.
typedef struct {
    Holder holder;
    Device device;
    Intent intent;
} DeviceIntent;
