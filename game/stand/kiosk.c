#include "stand/kiosk.h"

#include "core/clock.h"

static const double ASKING_S = 6; // from the last key

int kiosk_key_digits(const Kiosk *kiosk) {
    return clock_seconds() < kiosk->asked_until_s ? kiosk->digit_count : -1;
}

// By place on the keyboard, as some layouts need Shift for digits. Zero for any other key.
static char digit_of(SDL_Scancode key) {
    static const char DIGITS[] = "1234567890";
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0)
        return DIGITS[key - SDL_SCANCODE_1];
    return key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_0 ? DIGITS[key - SDL_SCANCODE_KP_1]
                                                                : '\0';
}

static void type_pin(Kiosk *kiosk, SDL_Scancode key, Session *session, Stand *stand) {
    kiosk->asked_until_s = clock_seconds() + ASKING_S;
    if (digit_of(key))
        kiosk->digits[kiosk->digit_count++] = digit_of(key);
    else if (key == SDL_SCANCODE_BACKSPACE && kiosk->digit_count > 0)
        kiosk->digit_count--;
    else if (key < SDL_SCANCODE_LCTRL || key > SDL_SCANCODE_RGUI)
        *kiosk = (Kiosk){0};
    if (kiosk->digit_count < PAGES_PIN_DIGITS)
        return;
    session->quit |= stand_pin_matches(stand, kiosk->digits);
    *kiosk = (Kiosk){0};
}

// Returns whether the event was about quitting.
static bool guard_exit(Kiosk *kiosk, const SDL_Event *event, Session *session, Stand *stand) {
    SDL_Scancode key = event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.scancode
                                                                        : SDL_SCANCODE_UNKNOWN;
    if (key != SDL_SCANCODE_UNKNOWN && kiosk_key_digits(kiosk) >= 0)
        type_pin(kiosk, key, session, stand);
    else if (event->type == SDL_QUIT ||
             (key == SDL_SCANCODE_ESCAPE && !stand_keyboard_plays(stand)))
        *kiosk = (Kiosk){.asked_until_s = clock_seconds() + ASKING_S};
    else
        return false;
    return true;
}

static void note_press(const SDL_Event *event, Session *session, Stand *stand) {
    if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        SDL_Scancode key = event->key.keysym.scancode;
        session->players[0].last_pressed = DEVICE_KEYS;
        stand_note_keyboard(stand, key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER ||
                                       key == SDL_SCANCODE_SPACE);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        session->players[0].last_pressed = DEVICE_PAD;
        stand_note_keyboard(stand, event->cbutton.button == SDL_CONTROLLER_BUTTON_A ||
                                       event->cbutton.button == SDL_CONTROLLER_BUTTON_START);
    }
}

void kiosk_poll(Kiosk *kiosk, Desk *desk, Session *session, Stand *stand) {
    bool plays = stand_keyboard_plays(stand);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (guard_exit(kiosk, &event, session, stand))
            continue;
        note_press(&event, session, stand);
        if (plays || event.type == SDL_CONTROLLERDEVICEADDED ||
            event.type == SDL_CONTROLLERDEVICEREMOVED)
            desk_handle(desk, &event, session);
    }
    if (plays)
        desk_steer(desk, session);
}
