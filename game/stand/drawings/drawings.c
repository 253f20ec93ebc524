#include "stand/drawings/drawings.h"

#include "rules/queue/visit.h"
#include "stand/drawings/tidy.h"

#include <stdio.h>

bool drawings_is_pending(const VisitorDrawing *drawn) {
    return drawn->state >= WIRE_DRAWING_HELD && drawn->state <= WIRE_DRAWING_DROPPED;
}

VisitorDrawing *drawings_find(VisitorDrawings *drawings, int number) {
    for (VisitorDrawing *drawn = drawings->items;
         number > 0 && drawn < drawings->items + DRAWINGS_KEPT; drawn++) {
        if (drawn->number == number)
            return drawn;
    }
    return NULL;
}

const VisitorDrawing *drawings_last_of(const VisitorDrawings *drawings, uint32_t drawer) {
    const VisitorDrawing *last = NULL;
    for (const VisitorDrawing *drawn = drawings->items; drawn < drawings->items + DRAWINGS_KEPT;
         drawn++) {
        if (drawn->drawer == drawer && drawn->number > (last ? last->number : 0))
            last = drawn;
    }
    return last;
}

VisitorDrawing *drawings_oldest(VisitorDrawings *drawings, WireDrawing state) {
    VisitorDrawing *oldest = NULL;
    for (VisitorDrawing *drawn = drawings->items; drawn < drawings->items + DRAWINGS_KEPT;
         drawn++) {
        if (drawn->state == state && (!oldest || drawn->number < oldest->number))
            oldest = drawn;
    }
    return oldest;
}

// One that is on the screen keeps its slot, so that the operator can still remove it.
static VisitorDrawing *free_slot(VisitorDrawings *drawings) {
    VisitorDrawing *oldest = NULL;
    int pending = 0;
    for (VisitorDrawing *drawn = drawings->items; drawn < drawings->items + DRAWINGS_KEPT;
         drawn++) {
        pending += drawings_is_pending(drawn);
        if (!drawings_is_pending(drawn) && !drawn->is_in_round &&
            (!oldest || drawn->number < oldest->number))
            oldest = drawn;
    }
    return pending < DRAWINGS_MOST_PENDING ? oldest : NULL;
}

WireDrawing drawings_add(VisitorDrawings *drawings, uint32_t drawer, const char *name,
                         const WireStroke *stroke, double now_s) {
    const VisitorDrawing *last = drawings_last_of(drawings, drawer);
    VisitorDrawing *slot = free_slot(drawings);
    if (!slot ||
        (last && (drawings_is_pending(last) || now_s - last->drawn_s < VISIT_DRAWING_WAIT_S)))
        return WIRE_DRAWING_TOO_SOON;
    VisitorDrawing drawn = {.drawer = drawer, .state = WIRE_DRAWING_HELD, .drawn_s = now_s};
    if (!tidy_stroke(stroke, &drawn.drawing))
        return WIRE_DRAWING_TRY_AGAIN;
    snprintf(drawn.drawing.name, sizeof drawn.drawing.name, "%s", name);
    drawn.number = ++drawings->newest;
    *slot = drawn;
    return drawn.state;
}
