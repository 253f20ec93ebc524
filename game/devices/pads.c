#include "devices/pads.h"

#include "base/log.h"

static const float DEAD_ZONE = 0.18f, MENU_PUSH = 0.6f;

enum { NO_ACTION = -1 };

static const struct {
    SDL_GameControllerButton button;
    int action;
    uint8_t press;
} BUTTONS[] = {
    {SDL_CONTROLLER_BUTTON_A, ACTION_CONFIRM, INPUT_DASH},
    {SDL_CONTROLLER_BUTTON_B, ACTION_BACK, INPUT_QUICK_TURN},
    {SDL_CONTROLLER_BUTTON_Y, NO_ACTION, INPUT_VIEW},
    {SDL_CONTROLLER_BUTTON_START, ACTION_PAUSE, 0},
    {SDL_CONTROLLER_BUTTON_BACK, ACTION_RESTART, 0},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, ACTION_PREVIOUS, 0},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, ACTION_NEXT, 0},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, ACTION_LEFT, 0},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, ACTION_RIGHT, 0},
};

void pads_start(void) {
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        log_warning("gamepads will not work (%s): use a phone or the keyboard", SDL_GetError());
}

static void handle_button(Pads *pads, int button, Session *session) {
    session->last_pressed = DEVICE_PAD;
    if (button == SDL_CONTROLLER_BUTTON_START && session->phase == PHASE_TITLE)
        button = SDL_CONTROLLER_BUTTON_A;
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        if ((int)BUTTONS[i].button != button)
            continue;
        pads->presses |= session->phase == PHASE_PLAYING ? BUTTONS[i].press : 0;
        if (BUTTONS[i].action != NO_ACTION)
            session_act(session, (Action)BUTTONS[i].action);
    }
}

static void handle_axis(Pads *pads, const SDL_ControllerAxisEvent *axis, Session *session) {
    float value = axis->value / (float)SDL_JOYSTICK_AXIS_MAX;
    if (fabsf(value) > DEAD_ZONE)
        pads->last_used = axis->which;
    static const Action ACTIONS[2][2] = {{ACTION_LEFT, ACTION_RIGHT},
                                         {ACTION_PREVIOUS, ACTION_NEXT}};
    if (axis->axis > SDL_CONTROLLER_AXIS_LEFTY || axis->which != pads->last_used)
        return;
    int push = (value > MENU_PUSH) - (value < -MENU_PUSH);
    if (push && push != pads->menu_push[axis->axis])
        session_act(session, ACTIONS[axis->axis][push > 0]);
    pads->menu_push[axis->axis] = push;
}

void pads_handle(Pads *pads, const SDL_Event *event, Session *session) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        pads->last_used = event->cbutton.which;
        handle_button(pads, event->cbutton.button, session);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        handle_axis(pads, &event->caxis, session);
    }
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

Intent pads_intent(Pads *pads) {
    Intent intent = {.buttons = pads->presses};
    pads->presses = 0;
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(pads->last_used);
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
