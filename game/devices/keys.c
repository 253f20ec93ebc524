#include "devices/keys.h"

static const struct {
    SDL_Scancode key;
    Action action;
} MENU_KEYS[] = {
    {SDL_SCANCODE_RETURN, ACTION_CONFIRM}, {SDL_SCANCODE_KP_ENTER, ACTION_CONFIRM},
    {SDL_SCANCODE_SPACE, ACTION_CONFIRM},  {SDL_SCANCODE_ESCAPE, ACTION_PAUSE},
    {SDL_SCANCODE_P, ACTION_PAUSE},        {SDL_SCANCODE_UP, ACTION_PREVIOUS},
    {SDL_SCANCODE_W, ACTION_PREVIOUS},     {SDL_SCANCODE_DOWN, ACTION_NEXT},
    {SDL_SCANCODE_S, ACTION_NEXT},         {SDL_SCANCODE_LEFT, ACTION_LEFT},
    {SDL_SCANCODE_A, ACTION_LEFT},         {SDL_SCANCODE_RIGHT, ACTION_RIGHT},
    {SDL_SCANCODE_D, ACTION_RIGHT},        {SDL_SCANCODE_M, ACTION_HOME},
    {SDL_SCANCODE_H, ACTION_HINTS},        {SDL_SCANCODE_BACKSPACE, ACTION_RESTART},
};

static const struct {
    SDL_Scancode key;
    InputButton button;
} BUTTON_KEYS[] = {
    {SDL_SCANCODE_SPACE, INPUT_DASH},
    {SDL_SCANCODE_X, INPUT_QUICK_TURN},
    {SDL_SCANCODE_V, INPUT_VIEW},
};

// Holding F6 down plays in slow motion.
static void control_time(const SDL_KeyboardEvent *key, Session *session) {
    if (key->keysym.scancode == SDL_SCANCODE_F5 && !key->repeat)
        session->frozen = !session->frozen;
    else if (key->keysym.scancode == SDL_SCANCODE_F6)
        session_single_step(session);
}

void keys_handle(Keys *keys, const SDL_Event *event, Session *session) {
    if (event->type != SDL_KEYDOWN)
        return;
    session->last_pressed = DEVICE_KEYS;
    if (session->phase == PHASE_PLAYING && !session->at_stand)
        control_time(&event->key, session);
    if (event->key.repeat)
        return;
    for (int i = 0; i < COUNT_OF(BUTTON_KEYS) && session->phase == PHASE_PLAYING; i++)
        keys->presses |=
            BUTTON_KEYS[i].key == event->key.keysym.scancode ? BUTTON_KEYS[i].button : 0;
    for (int i = 0; i < COUNT_OF(MENU_KEYS); i++) {
        if (MENU_KEYS[i].key == event->key.keysym.scancode)
            session_act(session, MENU_KEYS[i].action);
    }
}

static float held(SDL_Scancode key, SDL_Scancode other) {
    const Uint8 *state = SDL_GetKeyboardState(NULL);
    return state[key] || state[other];
}

Intent keys_intent(Keys *keys) {
    Intent intent = {
        .move = {{held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) -
                      held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                  held(SDL_SCANCODE_W, SDL_SCANCODE_UP) - held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN)}},
        .look_rate = {{held(SDL_SCANCODE_E, SDL_SCANCODE_L) - held(SDL_SCANCODE_Q, SDL_SCANCODE_J),
                       held(SDL_SCANCODE_R, SDL_SCANCODE_I) -
                           held(SDL_SCANCODE_F, SDL_SCANCODE_K)}},
        .buttons = keys->presses,
    };
    keys->presses = 0;
    return intent;
}
