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
    if (event->type == EVENT_ALTAR || event->type == EVENT_OPENED)
        writer_text(writer, "element",
                    element_name(sim->landmarks.items[event->other].feature.element));
    if (event->type == EVENT_BUMP)
        writer_number(writer, "strength", event->strength);
    writer_end_object(writer);
}

static void write_hint(JsonWriter *writer, const Sim *sim, const Hint *hint) {
    const Kind *kinds = sim->level->kinds.items;
    writer_begin_object(writer, NULL);
    writer_text(writer, "type", "hint");
    if (hint->prop != NO_PROP)
        writer_integer(writer, "prop", hint->prop);
    if (hint->kind >= 0)
        writer_text(writer, "kind", kinds[hint->kind].id);
    if (hint->reason != HINT_TOWARD && hint->reason < HINT_NOTHING)
        writer_integer(writer, "count", hint->count);
    if (hint->next_kind >= 0)
        writer_text(writer, "next_kind", kinds[hint->next_kind].id);
    writer_text(writer, "text", hint_line(hint, sim->level, LANGUAGE_ENGLISH).text);
    writer_end_object(writer);
}

static void write_bodies(JsonWriter *writer, const Sim *sim) {
    writer_begin_list(writer, "bodies");
    LIST_EACH (awake, sim->awake) {
        const Prop *prop = &sim->props.items[awake->prop];
        writer_begin_object(writer, NULL);
        writer_integer(writer, "prop", awake->prop);
        writer_numbers(writer, "position", prop->pose.position.raw, 3);
        writer_numbers(writer, "rotation", prop->pose.rotation.raw, 4);
        writer_numbers(writer, "velocity",
                       physics_body_velocity(sim->physics, prop->body).linear.raw, 3);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

void trace_write_tick(FILE *file, const Sim *sim, const Hint *hint, bool with_bodies) {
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
    if (hint)
        write_hint(&writer, sim, hint);
    writer_end_list(&writer);
    if (with_bodies)
        write_bodies(&writer, sim);
    writer_end_object(&writer);
}
