#include "i18n/figures.h"

#include <math.h>
#include <stdio.h>

ShortText figures_length(double metres) {
    // As phones are sent it, and then past the error of that, so that 0.35 is not 34.9 cm.
    double shown_m = (double)(float)metres * (1 + 1e-7);
    ShortText length;
    if (shown_m < 1)
        snprintf(length.text, sizeof length.text, "%.1f cm", floor(shown_m * 1000) / 10);
    else if (shown_m >= 100)
        snprintf(length.text, sizeof length.text, "%.0f m", floor(shown_m));
    else
        snprintf(length.text, sizeof length.text, "%.2f m", floor(shown_m * 100) / 100);
    return length;
}

ShortText figures_clock(double seconds) {
    ShortText clock;
    snprintf(clock.text, sizeof clock.text, "%d:%02d", (int)seconds / 60, (int)seconds % 60);
    return clock;
}
