#include "record/trace.h"

#include "sim/round.h"
#include "json/writer.h"

static void write_event(JsonWriter *writer, const Sim *sim, const Event *event) {
    writer_begin_object(writer, NULL);
    writer_text(writer, "type", sim_event_name(event->type));
    if (event->prop != NO_PROP)
        writer_integer(writer, "prop", event->prop);
    if (event->type == EVENT_MILESTONE)
        writer_text(writer, "kind", sim->level->kinds.items[event->kind].id);
    if (event->type == EVENT_BUMP)
        writer_number(writer, "strength", event->strength);
    writer_end_object(writer);
}

void trace_write_tick(FILE *file, const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "tick", sim->tick);
    writer_number(&writer, "t", round_seconds(sim));
    writer_numbers(&writer, "ball", ball->pose.position.raw, 3);
    writer_numbers(&writer, "velocity", ball->velocity.raw, 3);
    writer_number(&writer, "diameter", ball->diameter_m);
    writer_numbers(&writer, "camera", ball->camera.pose.position.raw, 3);
    writer_number(&writer, "heading", glm_deg(ball->camera.heading_rad));
    writer_begin_list(&writer, "events");
    LIST_EACH (event, sim->events) {
        if (event->ball == 0 || event->type == EVENT_WON || event->type == EVENT_TIMEOUT)
            write_event(&writer, sim, event);
    }
    writer_end_list(&writer);
    writer_end_object(&writer);
}
