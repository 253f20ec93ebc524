#include "play/input/pads.h"

#include "core/log.h"
#include "play/input/seat.h"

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
    // The operator's page may have the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        log_warning("gamepads will not work (%s): use a phone or the keyboard", SDL_GetError());
}

static Pad *find_pad(Pads *pads, SDL_JoystickID id) {
    for (Pad *pad = pads->open; pad < pads->open + pads->count; pad++) {
        if (pad->id == id)
            return pad;
    }
    return NULL;
}

static Holder holder_of(SDL_JoystickID id) {
    return (Holder){DEVICE_PAD, (uint32_t)id};
}

static void plug_in(Pads *pads, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    if (!find_pad(pads, id) && pads->count < PADS_MOST && SDL_GameControllerOpen(index))
        pads->open[pads->count++] = (Pad){id, 0};
}

static void pull_out(Pads *pads, SDL_JoystickID id, Session *session) {
    Pad *pad = find_pad(pads, id);
    if (!pad)
        return;
    *pad = pads->open[--pads->count];
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    int place = places_find(session, holder_of(id));
    if (place != NO_PLACE && places_are_shared(session) && !session->at_stand)
        places_release(session, place);
}

static void handle_button(Pad *pad, int button, Session *session) {
    session->players[0].last_pressed = DEVICE_PAD;
    // A newcomer's first press takes a place, and does not start the party without the others.
    if (session->phase == PHASE_TITLE && !session_shows_lobby(session) &&
        places_find(session, holder_of(pad->id)) == NO_PLACE &&
        places_claim(session, holder_of(pad->id)) != NO_PLACE)
        return;
    if (button == SDL_CONTROLLER_BUTTON_START && session->phase == PHASE_TITLE)
        button = SDL_CONTROLLER_BUTTON_A;
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        if ((int)BUTTONS[i].button != button)
            continue;
        pad->presses |= session->phase == PHASE_PLAYING ? BUTTONS[i].press : 0;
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
        plug_in(pads, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        pull_out(pads, event->cdevice.which, session);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN && find_pad(pads, event->cbutton.which)) {
        pads->last_used = event->cbutton.which;
        handle_button(find_pad(pads, event->cbutton.which), event->cbutton.button, session);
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

static Intent read_pad(const Pad *open) {
    Intent intent = {.buttons = open->presses};
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(open->id);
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

// Where they share a ball, the one that was last used has it.
void pads_steer(Pads *pads, Session *session) {
    bool each_has_a_ball = places_are_shared(session) && !session->at_stand;
    const Pad *last = find_pad(pads, pads->last_used);
    if (!each_has_a_ball)
        seat_offer(session, holder_of(pads->last_used), DEVICE_PAD,
                   last ? read_pad(last) : (Intent){0});
    for (Pad *pad = pads->open; pad < pads->open + pads->count; pad++) {
        if (each_has_a_ball)
            seat_offer(session, holder_of(pad->id), DEVICE_PAD, read_pad(pad));
        pad->presses = 0;
    }
}
