// All that can steer a round: one Input for each ball on each tick, and now and then a Command.
// Keys, phones, scripts and replays all become these.
#pragma once

#include "level/drawing.h"
#include "physics/vector.h"

#include <stdint.h>

enum { SIM_TICK_HZ = 120, SIM_MAX_BALLS = 4 };

#define SIM_TICK_S (1.0f / SIM_TICK_HZ)

typedef enum {
    INPUT_DASH = 1, // these three count on the tick of the press alone
    INPUT_QUICK_TURN = 2,
    INPUT_VIEW = 4,
    INPUT_LOOKING = 8, // the player is holding the camera
} InputButton;

typedef struct {
    int16_t turn_right, look_up; // this tick's camera movement, in hundredths of a degree
    int8_t right, forward;       // -127..127, relative to the camera
    uint8_t buttons;
} Input;

// Sets the movement from [right, forward] in -1..1; a longer vector keeps its direction.
void input_set_move(Input *input, vec2s move);
vec2s input_move(Input input);

// Sets the camera movement from [turn right, look up] in degrees, and returns what did not fit.
vec2s input_set_look(Input *input, vec2s degrees);

// The degrees that one tick turns at [turn right, look up] rates in -1..1.
vec2s input_look_step(vec2s rates);

typedef enum {
    COMMAND_JOIN,        // `ball` enters the round
    COMMAND_LEAVE,       // `ball` leaves, and its props go back to their places
    COMMAND_PUT_BACK,    // `prop` goes back to its place, unless it is on a ball
    COMMAND_BIND_CAMERA, // `ball`'s camera rides on `prop`, or on the ball for -1, at `offset`
    COMMAND_FREE_CAMERA, // back to the leash
    COMMAND_GIVE,      // `drawing` floats down ahead of `ball`; `prop` is any number to know it by
    COMMAND_TAKE_BACK, // the gift with the number `prop` vanishes
    COMMAND_LIFT_OUT,  // `ball` is set down on the ground at `offset`, if it has room there
    // These three act on `prop`, or on `ball` for -1, and their vector is `offset`.
    COMMAND_SET_VELOCITY,
    COMMAND_SET_SPIN,
    COMMAND_IMPULSE, // as the velocity that it would add to a ball of the starting size
    COMMAND_TYPE_COUNT
} CommandType;

// Those that a scenario or a program can give, and the type at each place among them.
#define COMMAND_NAMES                                                                              \
    "join leave put_back bind_camera free_camera lift_out set_velocity set_spin impulse"
CommandType command_type_at(int place);

typedef struct {
    CommandType type;
    int ball;
    int prop;
    vec3s offset;
    const Drawing *drawing;
} Command;

// All that goes into one tick. The commands come first.
typedef struct {
    Input inputs[SIM_MAX_BALLS];
    const Command *commands;
    int command_count;
} TickInput;
