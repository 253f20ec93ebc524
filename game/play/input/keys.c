#include "play/input/keys.h"

#include "play/input/seat.h"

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
    {SDL_SCANCODE_D, ACTION_RIGHT},        {SDL_SCANCODE_M, ACTION_LOBBY},
    {SDL_SCANCODE_H, ACTION_HINTS},        {SDL_SCANCODE_BACKSPACE, ACTION_RESTART},
};

static const struct {
    SDL_Scancode key;
    InputButton button;
    int half;
} BUTTON_KEYS[] = {
    {SDL_SCANCODE_SPACE, INPUT_DASH, 0},       {SDL_SCANCODE_X, INPUT_QUICK_TURN, 0},
    {SDL_SCANCODE_V, INPUT_VIEW, 0},           {SDL_SCANCODE_RCTRL, INPUT_DASH, 1},
    {SDL_SCANCODE_SLASH, INPUT_QUICK_TURN, 1},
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
    session->players[0].last_pressed = DEVICE_KEYS;
    if (session->phase == PHASE_PLAYING && !session->at_stand)
        control_time(&event->key, session);
    if (event->key.repeat)
        return;
    for (int i = 0; i < COUNT_OF(BUTTON_KEYS) && session->phase == PHASE_PLAYING; i++)
        keys->presses[BUTTON_KEYS[i].half] |=
            BUTTON_KEYS[i].key == event->key.keysym.scancode ? BUTTON_KEYS[i].button : 0;
    for (int i = 0; i < COUNT_OF(MENU_KEYS); i++) {
        if (MENU_KEYS[i].key == event->key.keysym.scancode)
            session_act(session, MENU_KEYS[i].action);
    }
}

// Right, left, forward and back: to roll, and then to look.
static const SDL_Scancode HALVES[2][8] = {
    {SDL_SCANCODE_D, SDL_SCANCODE_A, SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_E, SDL_SCANCODE_Q,
     SDL_SCANCODE_R, SDL_SCANCODE_F},
    {SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_L,
     SDL_SCANCODE_J, SDL_SCANCODE_I, SDL_SCANCODE_K}};

static Intent read_halves(const Keys *keys, int first, int last) {
    const Uint8 *state = SDL_GetKeyboardState(NULL);
    float held[8];
    for (int i = 0; i < COUNT_OF(held); i++)
        held[i] = state[HALVES[first][i]] || state[HALVES[last][i]] ? 1 : 0;
    return (Intent){.move = {{held[0] - held[1], held[2] - held[3]}},
                    .look_rate = {{held[4] - held[5], held[6] - held[7]}},
                    .buttons = keys->presses[first] | keys->presses[last]};
}

void keys_steer(Keys *keys, Session *session) {
    bool is_split = places_are_shared(session) && !session->at_stand;
    seat_offer(session, (Holder){DEVICE_KEYS, 0}, DEVICE_KEYS, read_halves(keys, 0, !is_split));
    if (is_split)
        seat_offer(session, (Holder){DEVICE_KEYS, 1}, DEVICE_KEYS, read_halves(keys, 1, 1));
    *keys = (Keys){0};
}
