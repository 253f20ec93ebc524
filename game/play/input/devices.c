#include "play/input/devices.h"

#include "core/memory.h"

static const vec2s DEGREES_A_PIXEL = {{0.22f, -0.12f}};
enum { DRAGGING_BUTTONS = SDL_BUTTON_LMASK | SDL_BUTTON_RMASK };

static const struct {
    Action action;
    uint8_t button, half;
} KEYS[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_RETURN] = {.action = ACTION_CONFIRM},
    [SDL_SCANCODE_KP_ENTER] = {.action = ACTION_CONFIRM},
    [SDL_SCANCODE_SPACE] = {.action = ACTION_CONFIRM, .button = INPUT_DASH},
    [SDL_SCANCODE_X] = {.button = INPUT_QUICK_TURN},
    [SDL_SCANCODE_V] = {.button = INPUT_VIEW},
    [SDL_SCANCODE_RCTRL] = {.button = INPUT_DASH, .half = 1},
    [SDL_SCANCODE_SLASH] = {.button = INPUT_QUICK_TURN, .half = 1},
    [SDL_SCANCODE_ESCAPE] = {.action = ACTION_ESCAPE},
    [SDL_SCANCODE_P] = {.action = ACTION_PAUSE},
    [SDL_SCANCODE_UP] = {.action = ACTION_PREVIOUS},
    [SDL_SCANCODE_W] = {.action = ACTION_PREVIOUS},
    [SDL_SCANCODE_DOWN] = {.action = ACTION_NEXT},
    [SDL_SCANCODE_S] = {.action = ACTION_NEXT},
    [SDL_SCANCODE_LEFT] = {.action = ACTION_LEFT},
    [SDL_SCANCODE_A] = {.action = ACTION_LEFT},
    [SDL_SCANCODE_RIGHT] = {.action = ACTION_RIGHT},
    [SDL_SCANCODE_D] = {.action = ACTION_RIGHT},
    [SDL_SCANCODE_M] = {.action = ACTION_LOBBY},
    [SDL_SCANCODE_H] = {.action = ACTION_HINTS},
    [SDL_SCANCODE_BACKSPACE] = {.action = ACTION_RESTART},
    [SDL_SCANCODE_F3] = {.action = ACTION_COLLIDERS},
    [SDL_SCANCODE_F4] = {.action = ACTION_TIMES},
    [SDL_SCANCODE_F5] = {.action = ACTION_FREEZE},
    [SDL_SCANCODE_F6] = {.action = ACTION_STEP},
    [SDL_SCANCODE_F11] = {.action = ACTION_FULL_SCREEN},
};

// Right, left, forward and back: to roll, and then to look.
static const SDL_Scancode HALVES[2][8] = {
    {SDL_SCANCODE_D, SDL_SCANCODE_A, SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_E, SDL_SCANCODE_Q,
     SDL_SCANCODE_R, SDL_SCANCODE_F},
    {SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_L,
     SDL_SCANCODE_J, SDL_SCANCODE_I, SDL_SCANCODE_K}};

// By position too, as some layouts need Shift for digits.
static char digit_of(SDL_Scancode key) {
    static const char DIGITS[] = "1234567890";
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0)
        return DIGITS[key - SDL_SCANCODE_1];
    return key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_0 ? DIGITS[key - SDL_SCANCODE_KP_1]
                                                                : '\0';
}

static DeviceEvent translate_key(const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    // Only a step repeats, so that holding its key plays in slow motion.
    if (event->repeat && KEYS[key].action != ACTION_STEP)
        return (DeviceEvent){0};
    // macOS keeps F11 for itself.
    if (key == SDL_SCANCODE_RETURN && event->keysym.mod & KMOD_ALT)
        key = SDL_SCANCODE_F11;
    bool is_modifier = key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI;
    return (DeviceEvent){.action = KEYS[key].action,
                         .holder = {DEVICE_KEYS, KEYS[key].half},
                         .is_press = !is_modifier,
                         .button = KEYS[key].button,
                         .digit = digit_of(key)};
}

static DeviceEvent translate_motion(Devices *devices, const SDL_MouseMotionEvent *event) {
    if (event->state & DRAGGING_BUTTONS)
        devices->dragged_deg =
            glms_vec2_add(devices->dragged_deg,
                          glms_vec2_mul((vec2s){{event->xrel, event->yrel}}, DEGREES_A_PIXEL));
    return (DeviceEvent){.action = ACTION_POINT, .pointer = {{event->x, event->y}}};
}

DeviceEvent devices_translate(Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        return (DeviceEvent){.action = ACTION_QUIT};
    case SDL_KEYDOWN:
        return translate_key(&event->key);
    case SDL_MOUSEMOTION:
        return translate_motion(devices, &event->motion);
    case SDL_MOUSEBUTTONDOWN:
        return (DeviceEvent){.action = event->button.button == SDL_BUTTON_LEFT ? ACTION_CLICK
                                                                               : ACTION_NONE,
                             .button = event->button.button == SDL_BUTTON_MIDDLE ? INPUT_DASH : 0,
                             .pointer = {{event->button.x, event->button.y}}};
    default:
        return pads_translate(&devices->pads, event);
    }
}

static DeviceIntent read_halves(int first, int last) {
    const Uint8 *state = SDL_GetKeyboardState(NULL);
    float held[8];
    for (int i = 0; i < COUNT_OF(held); i++)
        held[i] = state[HALVES[first][i]] || state[HALVES[last][i]] ? 1 : 0;
    return (DeviceIntent){{DEVICE_KEYS, (uint32_t)first},
                          DEVICE_KEYS,
                          {.move = {{held[0] - held[1], held[2] - held[3]}},
                           .look_rate = {{held[4] - held[5], held[6] - held[7]}}}};
}

// A drag turns the camera, and the right button also rolls forward, so the mouse alone can play.
static DeviceIntent read_mouse(Devices *devices) {
    Uint32 held = SDL_GetMouseState(NULL, NULL);
    Intent intent = {.move.y = held & SDL_BUTTON_RMASK ? 1 : 0,
                     .look_deg = devices->dragged_deg,
                     .buttons = held & DRAGGING_BUTTONS ? INPUT_LOOKING : 0};
    devices->dragged_deg = glms_vec2_zero();
    return (DeviceIntent){{DEVICE_KEYS, 0}, DEVICE_MOUSE, intent};
}

static DeviceIntent read_pad(SDL_JoystickID id) {
    return (DeviceIntent){{DEVICE_PAD, (uint32_t)id}, DEVICE_PAD, pads_read(id)};
}

int devices_read(Devices *devices, bool apart, DeviceIntent intents[DEVICES_MOST_INTENTS]) {
    int count = 0;
    intents[count++] = read_halves(0, !apart);
    intents[count++] = apart ? read_halves(1, 1) : read_pad(devices->pads.last_used);
    intents[count++] = read_mouse(devices);
    for (int i = 0; apart && i < devices->pads.count; i++)
        intents[count++] = read_pad(devices->pads.open[i]);
    return count;
}
