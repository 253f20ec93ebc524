// What the join screen says about the last phone, and the tips that go with it.
#pragma once

#include "host/addresses.h"
#include "host/arrivals.h"

enum { ADVICE_MOST_TIPS = 6 };

typedef enum { MOOD_WAITING, MOOD_GOOD, MOOD_SNAG } Mood;

typedef struct {
    Mood mood;
    const char *status;
    const char *tips[ADVICE_MOST_TIPS]; // a heading and its lines; the rest are NULL
} Advice;

// `shown_s` is how long the screen has been up.
Advice advice_for(Arrival arrival, const Addresses *addresses, double shown_s);

// At a stand, phones that wait, go quiet or leave are no news, and the reader is a visitor. There
// may be no status, no tips, or neither.
Advice advice_at_stand(Arrival arrival, const Addresses *addresses, double shown_s);
