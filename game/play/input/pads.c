#include "play/input/pads.h"

#include "core/log.h"
#include "core/memory.h"

static const float DEAD_ZONE = 0.18f, MENU_PUSH = 0.6f;

static const struct {
    Action action;
    uint8_t button;
} BUTTONS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = {ACTION_CONFIRM, INPUT_DASH},
    [SDL_CONTROLLER_BUTTON_B] = {ACTION_BACK, INPUT_QUICK_TURN},
    [SDL_CONTROLLER_BUTTON_Y] = {ACTION_NONE, INPUT_VIEW},
    [SDL_CONTROLLER_BUTTON_START] = {ACTION_START, 0},
    [SDL_CONTROLLER_BUTTON_BACK] = {ACTION_RESTART, 0},
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = {ACTION_PREVIOUS, 0},
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = {ACTION_NEXT, 0},
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = {ACTION_LEFT, 0},
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = {ACTION_RIGHT, 0},
};

void pads_start(void) {
    // The operator's page may have the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        log_warning("gamepads will not work (%s): use a phone or the keyboard", SDL_GetError());
}

static SDL_JoystickID *find_pad(Pads *pads, SDL_JoystickID id) {
    for (int i = 0; i < pads->count; i++) {
        if (pads->open[i] == id)
            return &pads->open[i];
    }
    return NULL;
}

static void plug_in(Pads *pads, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    if (!find_pad(pads, id) && pads->count < PADS_MOST && SDL_GameControllerOpen(index))
        pads->open[pads->count++] = id;
}

static Action pull_out(Pads *pads, SDL_JoystickID id) {
    SDL_JoystickID *pad = find_pad(pads, id);
    if (!pad)
        return ACTION_NONE;
    *pad = pads->open[--pads->count];
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    return ACTION_UNPLUG;
}

static Action follow_stick(Pads *pads, const SDL_ControllerAxisEvent *axis) {
    static const Action ACTIONS[2][2] = {{ACTION_LEFT, ACTION_RIGHT},
                                         {ACTION_PREVIOUS, ACTION_NEXT}};
    float value = axis->value / (float)SDL_JOYSTICK_AXIS_MAX;
    if (fabsf(value) > DEAD_ZONE)
        pads->last_used = axis->which;
    if (axis->axis > SDL_CONTROLLER_AXIS_LEFTY || axis->which != pads->last_used)
        return ACTION_NONE;
    int push = (value > MENU_PUSH) - (value < -MENU_PUSH);
    bool is_new = push && push != pads->menu_push[axis->axis];
    pads->menu_push[axis->axis] = push;
    return is_new ? ACTIONS[axis->axis][push > 0] : ACTION_NONE;
}

DeviceEvent pads_translate(Pads *pads, const SDL_Event *event) {
    DeviceEvent result = {.holder = {DEVICE_PAD, (uint32_t)event->cdevice.which}};
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(pads, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        result.action = pull_out(pads, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        result.action = follow_stick(pads, &event->caxis);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN && find_pad(pads, event->cbutton.which) &&
               event->cbutton.button < COUNT_OF(BUTTONS)) {
        pads->last_used = event->cbutton.which;
        result.is_press = true;
        result.action = BUTTONS[event->cbutton.button].action;
        result.button = BUTTONS[event->cbutton.button].button;
    }
    return result;
}

// Right and up, with the dead zone taken out so that a gentle push is still a slow roll.
static vec2s read_stick(SDL_GameController *pad, SDL_GameControllerAxis x,
                        SDL_GameControllerAxis y) {
    vec2s stick = {{SDL_GameControllerGetAxis(pad, x), -SDL_GameControllerGetAxis(pad, y)}};
    float push = glms_vec2_norm(stick) / SDL_JOYSTICK_AXIS_MAX;
    return glms_vec2_scale(glms_vec2_normalize(stick),
                           glm_clamp_zo((push - DEAD_ZONE) / (1 - DEAD_ZONE)));
}

static float button_pair(SDL_GameController *pad, SDL_GameControllerButton plus,
                         SDL_GameControllerButton minus) {
    return SDL_GameControllerGetButton(pad, plus) - SDL_GameControllerGetButton(pad, minus);
}

Intent pads_read(SDL_JoystickID id) {
    Intent intent = {0};
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    if (!pad)
        return intent;
    intent.move = read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    intent.move.x +=
        button_pair(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    intent.move.y +=
        button_pair(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    intent.look_rate = read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    intent.look_rate.x +=
        button_pair(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    // A stick and a button together are no faster than either.
    intent.move = glms_vec2_clamp(intent.move, -1, 1);
    intent.look_rate = glms_vec2_clamp(intent.look_rate, -1, 1);
    return intent;
}
