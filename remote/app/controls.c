#include "controls.h"

#include "base/memory.h"
#include "finger.h"

#include <math.h>

static const struct {
    float full_tilt_radians; // 25°, which the game takes as full speed
    float full_drag;         // of the window's height
    float stick_dead_zone;
    Uint32 rumble_ms;
} TUNING = {0.4363f, 0.25f, 0.2f, 80};

static const struct {
    WireButton button;
    SDL_Scancode key;
    SDL_GameControllerButton gamepad_button;
} BUTTONS[] = {
    {WIRE_BUTTON_DASH, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_X},
    {WIRE_BUTTON_TURN, SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_B},
    {WIRE_BUTTON_RECENTRE, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_BACK},
    {WIRE_BUTTON_CONFIRM, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A},
    {WIRE_BUTTON_PAUSE, SDL_SCANCODE_P, SDL_CONTROLLER_BUTTON_START},
    {WIRE_BUTTON_VIEW, SDL_SCANCODE_V, SDL_CONTROLLER_BUTTON_Y},
};

static const struct {
    SDL_Scancode arrow, letter;
    float right, forward;
} TILT_KEYS[] = {
    {SDL_SCANCODE_UP, SDL_SCANCODE_W, 0, 1},
    {SDL_SCANCODE_DOWN, SDL_SCANCODE_S, 0, -1},
    {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, -1, 0},
    {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, 1, 0},
};

// A device's sensor keeps its own axes when the picture turns. Each row is the cosine and sine
// that bring them to the screen's.
static const float SCREEN_TURNS[][2] = {
    [SDL_ORIENTATION_UNKNOWN] = {1, 0},
    [SDL_ORIENTATION_PORTRAIT] = {1, 0},
    [SDL_ORIENTATION_LANDSCAPE] = {0, 1},
    [SDL_ORIENTATION_PORTRAIT_FLIPPED] = {-1, 0},
    [SDL_ORIENTATION_LANDSCAPE_FLIPPED] = {0, -1},
};

void controls_open(Controls *controls) {
    // Either may be missing, and the keys still work.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_InitSubSystem(SDL_INIT_SENSOR);
    for (int i = 0; !controls->sensor && i < SDL_NumSensors(); i++) {
        if (SDL_SensorGetDeviceType(i) == SDL_SENSOR_ACCEL)
            controls->sensor = SDL_SensorOpen(i);
    }
}

void controls_close(Controls *controls) {
    if (controls->sensor)
        SDL_SensorClose(controls->sensor);
    if (controls->gamepad)
        SDL_GameControllerClose(controls->gamepad);
    *controls = (Controls){0};
}

static void choose_gamepad(Controls *controls) {
    if (controls->gamepad && !SDL_GameControllerGetAttached(controls->gamepad)) {
        SDL_GameControllerClose(controls->gamepad);
        controls->gamepad = NULL;
        controls->has_reading = false;
    }
    for (int i = 0; !controls->gamepad && i < SDL_NumJoysticks(); i++)
        controls->gamepad = SDL_GameControllerOpen(i);
    if (controls->gamepad && !controls->sensor)
        SDL_GameControllerSetSensorEnabled(controls->gamepad, SDL_SENSOR_ACCEL, SDL_TRUE);
}

static void set_reading(Controls *controls, float x, float y, float z) {
    controls->has_reading = true;
    controls->reading[0] = x;
    controls->reading[1] = y;
    controls->reading[2] = z;
}

static void handle_devices(Controls *controls, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED) {
        choose_gamepad(controls);
    } else if (event->type == SDL_SENSORUPDATE) {
        const float *accel = event->sensor.data, *turn = SCREEN_TURNS[SDL_GetDisplayOrientation(0)];
        set_reading(controls, accel[0] * turn[0] - accel[1] * turn[1],
                    accel[0] * turn[1] + accel[1] * turn[0], accel[2]);
    } else if (event->type == SDL_CONTROLLERSENSORUPDATE &&
               event->csensor.sensor == SDL_SENSOR_ACCEL) {
        // A gamepad's y is out of its face, and its z points at the player.
        const float *accel = event->csensor.data;
        set_reading(controls, accel[0], -accel[2], accel[1]);
    }
}

static bool handle_buttons(const SDL_Event *event, WireInput *input) {
    bool key_down = event->type == SDL_KEYDOWN && !event->key.repeat;
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        if ((key_down && event->key.keysym.scancode == BUTTONS[i].key) ||
            (event->type == SDL_CONTROLLERBUTTONDOWN &&
             event->cbutton.button == BUTTONS[i].gamepad_button)) {
            input->presses[BUTTONS[i].button]++;
            return true;
        }
    }
    return false;
}

static bool handle_touch(Controls *controls, const SDL_Event *event, WireInput *input) {
    const SDL_TouchFingerEvent *finger = &event->tfinger;
    if (event->type == SDL_FINGERDOWN && !input->touching)
        controls->camera_finger = finger->fingerId;
    else if (!input->touching || (event->type != SDL_FINGERMOTION && event->type != SDL_FINGERUP) ||
             finger->fingerId != controls->camera_finger)
        return false;
    finger_touch(input, finger->x, finger->y);
    if (event->type == SDL_FINGERUP)
        finger_lift(input);
    return true;
}

static bool handle_mouse(Controls *controls, const SDL_Event *event, SDL_Window *window,
                         WireInput *input) {
    bool moved = event->type == SDL_MOUSEMOTION, pressed = event->type == SDL_MOUSEBUTTONDOWN;
    if (!moved && !pressed && event->type != SDL_MOUSEBUTTONUP)
        return false;
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    float x = moved ? event->motion.x : event->button.x;
    float y = moved ? event->motion.y : event->button.y;
    if (!moved && event->button.button == SDL_BUTTON_LEFT) {
        controls->tilting = pressed;
        controls->tilt_start[0] = x;
        controls->tilt_start[1] = y;
    }
    controls->tilt_drag[0] = (x - controls->tilt_start[0]) / (TUNING.full_drag * height);
    controls->tilt_drag[1] = (controls->tilt_start[1] - y) / (TUNING.full_drag * height);

    if (moved ? !(event->motion.state & SDL_BUTTON_RMASK)
              : event->button.button != SDL_BUTTON_RIGHT)
        return false;
    finger_touch(input, x / width, y / height);
    if (!moved && !pressed)
        finger_lift(input);
    return true;
}

bool controls_handle(Controls *controls, const SDL_Event *event, SDL_Window *window,
                     WireInput *input) {
    handle_devices(controls, event);
    return handle_buttons(event, input) || handle_touch(controls, event, input) ||
           handle_mouse(controls, event, window, input);
}

// Right and forward, at most 1 long. Returns that length.
static float read_stand_ins(const Controls *controls, float lean[2]) {
    lean[0] = controls->tilting ? controls->tilt_drag[0] : 0;
    lean[1] = controls->tilting ? controls->tilt_drag[1] : 0;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    for (int i = 0; i < COUNT_OF(TILT_KEYS); i++) {
        bool held = keys[TILT_KEYS[i].arrow] || keys[TILT_KEYS[i].letter];
        lean[0] += held * TILT_KEYS[i].right;
        lean[1] += held * TILT_KEYS[i].forward;
    }
    if (controls->gamepad) {
        float x = SDL_GameControllerGetAxis(controls->gamepad, SDL_CONTROLLER_AXIS_LEFTX) / 32767.f;
        float y = SDL_GameControllerGetAxis(controls->gamepad, SDL_CONTROLLER_AXIS_LEFTY) / 32767.f;
        bool pushed = hypotf(x, y) > TUNING.stick_dead_zone;
        lean[0] += pushed * x;
        lean[1] -= pushed * y;
    }
    float length = hypotf(lean[0], lean[1]);
    lean[0] /= fmaxf(1, length);
    lean[1] /= fmaxf(1, length);
    return fminf(1, length);
}

bool controls_read_tilt(const Controls *controls, WireInput *input) {
    float lean[2], length = read_stand_ins(controls, lean);
    // As a phone that starts flat on a table: the edge that is lowered reads negative.
    float angle = length * TUNING.full_tilt_radians;
    float sideways = length > 0 ? -SDL_STANDARD_GRAVITY * sinf(angle) / length : 0;
    float imitated[3] = {lean[0] * sideways, lean[1] * sideways,
                         SDL_STANDARD_GRAVITY * cosf(angle)};
    const float *accel = controls->has_reading ? controls->reading : imitated;

    bool changed = !input->has_accel;
    input->has_accel = true;
    for (int i = 0; i < 3; i++) {
        changed |= input->accel[i] != accel[i];
        input->accel[i] = accel[i];
    }
    // Beside a real sensor, whose neutral grip only the game knows, the stand-ins act as the stick.
    bool has_stick = controls->has_reading && length > 0;
    changed |= has_stick || input->has_stick;
    input->has_stick = has_stick;
    input->stick[0] = has_stick * lean[0];
    input->stick[1] = has_stick * lean[1];
    return changed;
}

void controls_rumble(Controls *controls, WireEvent event) {
    Uint16 strength = (Uint16)(event.strength * UINT16_MAX);
    bool heavy = event.type != WIRE_EVENT_PICKUP;
    if (controls->gamepad)
        SDL_GameControllerRumble(controls->gamepad, heavy ? strength : 0, strength,
                                 TUNING.rumble_ms);
}
