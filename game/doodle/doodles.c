#include "doodle/doodles.h"

#include "doodle/tidy.h"

#include <stdio.h>

static const double EVERY_S = 15;

bool doodles_is_pending(const Doodle *doodle) {
    return doodle->state >= WIRE_DRAWING_HELD && doodle->state <= WIRE_DRAWING_DROPPED;
}

Doodle *doodles_find(Doodles *doodles, int number) {
    for (Doodle *doodle = doodles->items; number > 0 && doodle < doodles->items + DOODLES_KEPT;
         doodle++) {
        if (doodle->number == number)
            return doodle;
    }
    return NULL;
}

const Doodle *doodles_last_of(const Doodles *doodles, uint32_t drawer) {
    const Doodle *last = NULL;
    for (const Doodle *doodle = doodles->items; doodle < doodles->items + DOODLES_KEPT; doodle++) {
        if (doodle->drawer == drawer && doodle->number > (last ? last->number : 0))
            last = doodle;
    }
    return last;
}

Doodle *doodles_oldest(Doodles *doodles, WireDrawing state) {
    Doodle *oldest = NULL;
    for (Doodle *doodle = doodles->items; doodle < doodles->items + DOODLES_KEPT; doodle++) {
        if (doodle->state == state && (!oldest || doodle->number < oldest->number))
            oldest = doodle;
    }
    return oldest;
}

// One that is on the screen keeps its slot, so that the operator can still remove it.
static Doodle *free_slot(Doodles *doodles) {
    Doodle *oldest = NULL;
    int pending = 0;
    for (Doodle *doodle = doodles->items; doodle < doodles->items + DOODLES_KEPT; doodle++) {
        pending += doodles_is_pending(doodle);
        if (!doodles_is_pending(doodle) && !doodle->is_in_round &&
            (!oldest || doodle->number < oldest->number))
            oldest = doodle;
    }
    return pending < DOODLES_MOST_PENDING ? oldest : NULL;
}

WireDrawing doodles_add(Doodles *doodles, uint32_t drawer, const char *name,
                        const WireStroke *stroke, double now_s) {
    const Doodle *last = doodles_last_of(doodles, drawer);
    Doodle *slot = free_slot(doodles);
    if (!slot || (last && (doodles_is_pending(last) || now_s - last->drawn_s < EVERY_S)))
        return WIRE_DRAWING_TOO_SOON;
    Doodle doodle = {.drawer = drawer, .state = WIRE_DRAWING_HELD, .drawn_s = now_s};
    if (!tidy_stroke(stroke, &doodle.drawing))
        return WIRE_DRAWING_TRY_AGAIN;
    snprintf(doodle.drawing.name, sizeof doodle.drawing.name, "%s", name);
    doodle.number = ++doodles->newest;
    *slot = doodle;
    return doodle.state;
}
