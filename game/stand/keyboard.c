// The keyboard and gamepads at a stand. They queue as one visitor, and steer only in their own
// turn. The window closes only to the operator's PIN.
#include "stand/internal.h"

#include "platform/clock.h"

static const struct {
    double asking_s; // for the PIN, from the last key
    double result_s; // in which a last dash must not sweep the result away
} TIMES = {.asking_s = 6, .result_s = 2};

bool keyboard_plays(const Stand *stand) {
    const Visitor *visitor = queue_visitor(&stand->queue, QUEUE_KEYBOARD);
    return visitor && visitor->stage == WIRE_STAGE_PLAYING;
}

void keyboard_note_use(Stand *stand, bool confirms) {
    Queue *queue = &stand->queue;
    Visitor *visitor = queue_arrive(queue, QUEUE_KEYBOARD, 0, false);
    bool has_just_finished = visitor->stage == WIRE_STAGE_FINISHED &&
                             queue->now_s - visitor->finished_s < TIMES.result_s;
    if (confirms && !has_just_finished)
        queue_wish(queue, visitor, WIRE_WISH_READY);
    else
        queue_stir(queue, visitor);
}

int keyboard_pin_digits(const Stand *stand) {
    return clock_seconds() < stand->pin.asked_until_s ? stand->pin.digit_count : -1;
}

static void type_pin(Stand *stand, const DeviceEvent *key) {
    PinPrompt *pin = &stand->pin;
    pin->asked_until_s = clock_seconds() + TIMES.asking_s;
    if (key->digit)
        pin->digits[pin->digit_count++] = key->digit;
    else if (key->action == ACTION_RESTART && pin->digit_count > 0) // Backspace
        pin->digit_count--;
    else
        *pin = (PinPrompt){0};
    if (pin->digit_count < PAGES_PIN_DIGITS)
        return;
    stand->world.session->quit |= pages_pin_matches(stand->pages, pin->digits, clock_seconds());
    *pin = (PinPrompt){0};
}

bool keyboard_intercept(Session *session, const DeviceEvent *event) {
    Stand *stand = session->mode_state;
    bool plays = keyboard_plays(stand);
    if (event->is_press && event->holder.device == DEVICE_KEYS && keyboard_pin_digits(stand) >= 0) {
        type_pin(stand, event);
        return true;
    }
    if (event->action == ACTION_QUIT || (event->action == ACTION_ESCAPE && !plays)) {
        stand->pin = (PinPrompt){.asked_until_s = clock_seconds() + TIMES.asking_s};
        return true;
    }
    if (event->is_press)
        keyboard_note_use(stand, event->action == ACTION_CONFIRM || event->action == ACTION_START);
    return !plays;
}

int keyboard_place(Session *session, Holder holder, bool may_take) {
    (void)holder, (void)may_take;
    if (!keyboard_plays(session->mode_state))
        return NO_PLACE;
    return places_are_shared(session) ? places_find(session, (Holder){DEVICE_KEYS, 0}) : 0;
}
