#include "controls.h"

#include "core/memory.h"
#include "platform/clock.h"

#include <math.h>

static const struct {
    float full_tilt_radians; // 25°, which the game takes as full speed
    float full_drag;         // of the window's height
    float stick_dead_zone;
    float look_per_s; // how much of the screen the right stick's finger crosses
} TUNING = {
    .full_tilt_radians = 0.4363f, .full_drag = 0.25f, .stick_dead_zone = 0.2f, .look_per_s = 0.7f};

static const struct {
    KorokoroButton button;
    SDL_Scancode key;
    SDL_GameControllerButton gamepad_button;
} BUTTONS[] = {
    {KOROKORO_BUTTON_DASH, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_X},
    {KOROKORO_BUTTON_TURN, SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_B},
    {KOROKORO_BUTTON_RECENTRE, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_BACK},
    {KOROKORO_BUTTON_CONFIRM, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A},
    {KOROKORO_BUTTON_PAUSE, SDL_SCANCODE_P, SDL_CONTROLLER_BUTTON_START},
    {KOROKORO_BUTTON_VIEW, SDL_SCANCODE_V, SDL_CONTROLLER_BUTTON_Y},
    {KOROKORO_BUTTON_HINTS, SDL_SCANCODE_H, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {KOROKORO_BUTTON_RESTART, SDL_SCANCODE_BACKSPACE, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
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
    thumbs_open(&controls->thumbs);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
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

static void handle_buttons(const SDL_Event *event, KorokoroClient *client) {
    bool key_down = event->type == SDL_KEYDOWN && !event->key.repeat;
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        if ((key_down && event->key.keysym.scancode == BUTTONS[i].key) ||
            (event->type == SDL_CONTROLLERBUTTONDOWN &&
             event->cbutton.button == BUTTONS[i].gamepad_button))
            korokoro_press(client, BUTTONS[i].button);
    }
}

static void handle_mouse(Controls *controls, const SDL_Event *event, const Layout *layout,
                         KorokoroClient *client) {
    bool moved = event->type == SDL_MOUSEMOTION, pressed = event->type == SDL_MOUSEBUTTONDOWN;
    if (!moved && !pressed && event->type != SDL_MOUSEBUTTONUP)
        return;
    float x = moved ? event->motion.x : event->button.x;
    float y = moved ? event->motion.y : event->button.y;
    if (!moved && event->button.button == SDL_BUTTON_LEFT) {
        controls->tilting = pressed;
        controls->tilt_start[0] = x;
        controls->tilt_start[1] = y;
    }
    controls->tilt_drag[0] = (x - controls->tilt_start[0]) / (TUNING.full_drag * layout->height);
    controls->tilt_drag[1] = (controls->tilt_start[1] - y) / (TUNING.full_drag * layout->height);

    if (moved ? !(event->motion.state & SDL_BUTTON_RMASK)
              : event->button.button != SDL_BUTTON_RIGHT)
        return;
    korokoro_set_touch(client, (float[]){x / layout->width, y / layout->height});
    if (!moved && !pressed)
        korokoro_set_touch(client, NULL);
}

void controls_handle(Controls *controls, const SDL_Event *event, const Layout *layout,
                     const KorokoroStatus *status, KorokoroClient *client) {
    handle_devices(controls, event);
    handle_buttons(event, client);
    handle_mouse(controls, event, layout, client);
    thumbs_handle(&controls->thumbs, event, layout, status, client);
}

// Right and down; zeros within the dead zone, or with no gamepad.
static SDL_FPoint read_stick(const Controls *controls, SDL_GameControllerAxis x_axis,
                             SDL_GameControllerAxis y_axis) {
    if (!controls->gamepad)
        return (SDL_FPoint){0, 0};
    float x = SDL_GameControllerGetAxis(controls->gamepad, x_axis) / 32767.f;
    float y = SDL_GameControllerGetAxis(controls->gamepad, y_axis) / 32767.f;
    return hypotf(x, y) > TUNING.stick_dead_zone ? (SDL_FPoint){x, y} : (SDL_FPoint){0, 0};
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
    SDL_FPoint stick = read_stick(controls, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    lean[0] += stick.x;
    lean[1] -= stick.y;
    float length = hypotf(lean[0], lean[1]);
    lean[0] /= fmaxf(1, length);
    lean[1] /= fmaxf(1, length);
    return fminf(1, length);
}

static void read_tilt(const Controls *controls, KorokoroClient *client) {
    float lean[2], length = read_stand_ins(controls, lean);
    // As a phone that starts flat on a table: the edge that is lowered reads negative.
    float angle = length * TUNING.full_tilt_radians;
    float sideways = length > 0 ? -SDL_STANDARD_GRAVITY * sinf(angle) / length : 0;
    float imitated[3] = {lean[0] * sideways, lean[1] * sideways,
                         SDL_STANDARD_GRAVITY * cosf(angle)};
    korokoro_set_accel(client, controls->has_reading ? controls->reading : imitated);

    // Beside a real sensor, whose neutral grip only the game knows, the stand-ins act as the stick.
    const float *stick = controls->has_reading && length > 0 ? lean : NULL;
    korokoro_set_stick(client, controls->thumbs.stick.down ? controls->thumbs.push : stick);
}

// The game knows only fingers, so the right stick drags one, and lifts it at the screen's edge.
static void read_look(Controls *controls, KorokoroClient *client) {
    SDL_FPoint stick = read_stick(controls, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    float *finger = controls->look_finger;
    bool off_screen = fmaxf(fabsf(finger[0] - 0.5f), fabsf(finger[1] - 0.5f)) > 0.5f;
    if ((stick.x == 0 && stick.y == 0) || (controls->looked_s && off_screen)) {
        if (controls->looked_s)
            korokoro_set_touch(client, NULL);
        controls->looked_s = 0;
        return;
    }
    double now_s = clock_seconds();
    float step = TUNING.look_per_s * (float)(now_s - controls->looked_s);
    finger[0] = controls->looked_s ? finger[0] + stick.x * step : 0.5f;
    finger[1] = controls->looked_s ? finger[1] + stick.y * step : 0.5f;
    controls->looked_s = now_s;
    korokoro_set_touch(client, finger);
}

void controls_read(Controls *controls, KorokoroClient *client) {
    read_tilt(controls, client);
    read_look(controls, client);
}
