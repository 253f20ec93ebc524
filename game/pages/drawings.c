// The operator's say over what the queue draws.
#include "pages/answers.h"

#include "base/log.h"

static void write_drawing(JsonWriter *writer, const Doodle *doodle) {
    static const char *const STATES[] = {[WIRE_DRAWING_HELD] = "held",
                                         [WIRE_DRAWING_QUEUED] = "queued",
                                         [WIRE_DRAWING_DROPPED] = "dropped",
                                         [WIRE_DRAWING_ROLLED_UP] = "rolled up"};
    const Drawing *drawing = &doodle->drawing;
    char color[8];
    snprintf(color, sizeof color, "#%02x%02x%02x", drawing->color.r, drawing->color.g,
             drawing->color.b);
    writer_begin_object(writer, NULL);
    writer_integer(writer, "id", doodle->number);
    writer_text(writer, "name", drawing->name);
    writer_text(writer, "state", STATES[doodle->state]);
    writer_text(writer, "color", color);
    writer_begin_list(writer, "outline");
    for (int i = 0; i < drawing->count; i++)
        writer_numbers(writer, NULL, (float[]){drawing->points[i][0], drawing->points[i][1]}, 2);
    writer_end_list(writer);
    writer_end_object(writer);
}

void drawings_write(JsonWriter *writer, const Doodles *doodles) {
    writer_begin_list(writer, "drawings");
    for (const Doodle *doodle = doodles->items; doodle < doodles->items + DOODLES_KEPT; doodle++) {
        if (doodles_is_pending(doodle) ||
            (doodle->is_in_round && doodle->state == WIRE_DRAWING_ROLLED_UP))
            write_drawing(writer, doodle);
    }
    writer_end_list(writer);
}

// NULL after refusing.
static Doodle *drawing_in(const Call *call) {
    Doodle *doodle =
        doodles_find(call->site->world.doodles,
                     (int)node_number(node_get(call->body, "id"), (Range){1, INT32_MAX}, 0));
    if (!doodle)
        reply_refuse(call->reply, 409, "That drawing has gone.");
    return doodle;
}

void drawings_approve(const Call *call) {
    Doodle *doodle = drawing_in(call);
    if (doodle)
        doodle->is_approved = true;
}

void drawings_remove(const Call *call) {
    Doodle *doodle = drawing_in(call);
    if (!doodle)
        return;
    doodle->state = WIRE_DRAWING_REMOVED;
    log_line("operator: removed drawing %d", doodle->number);
}
