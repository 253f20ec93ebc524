// The window's events at a stand. The keyboard and gamepads queue like anyone else and steer only
// in their own turn, and the window closes only to the operator's PIN.
#pragma once

#include "play/desk.h"
#include "stand/stand.h"

// Starts zeroed.
typedef struct {
    double asked_until_s; // the PIN is being asked for
    char digits[PAGES_PIN_DIGITS + 1];
    int digit_count;
} Kiosk;

void kiosk_poll(Kiosk *kiosk, Desk *desk, Session *session, Stand *stand);

// For the stand view.
int kiosk_key_digits(const Kiosk *kiosk);
