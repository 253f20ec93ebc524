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
