#include "round/report.h"

#include "core/json/writer.h"
#include "sim/missions.h"
#include "sim/outcome.h"

#include <inttypes.h>

const char *report_compiler(void) {
#ifdef __clang__
    return "clang " __clang_version__;
#else
    return "gcc " __VERSION__;
#endif
}

const char *report_outcome(Outcome outcome) {
    static const char *const NAMES[] = {"stopped", "won", "timeout", "lost"};
    return NAMES[outcome];
}

static void write_replay(JsonWriter *writer, const Round *round) {
    const Replay *replay = &round->replay;
    writer_begin_object(writer, "replay");
    writer_number(writer, "diverged_at", round->diverged_at ? (double)round->diverged_at : NAN);
    writer_integer(writer, "ticks", replay->tick_count);
    writer_boolean(writer, "complete", replay->complete);
    if (replay->complete) {
        writer_text(writer, "outcome", report_outcome(replay->outcome));
        writer_number(writer, "diameter", replay->diameter_m);
        writer_integer(writer, "picked", replay->picked_count);
    }
    writer_end_object(writer);
}

static void write_party(JsonWriter *writer, const Sim *sim) {
    writer_integer(writer, "leader", sim_leader(sim) - sim->balls);
    writer_begin_list(writer, "balls");
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        writer_begin_object(writer, NULL);
        writer_boolean(writer, "present", ball->present);
        writer_number(writer, "diameter", ball->diameter_m);
        writer_numbers(writer, "ball", ball->pose.position.raw, 3);
        writer_integer(writer, "picked", ball->picked_count);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

static void write_gifts(JsonWriter *writer, const Sim *sim) {
    static const char *const STATES[] = {"waiting", "stuck", "gone"};
    writer_begin_list(writer, "gifts");
    LIST_EACH (gift, sim->gifts) {
        const Shape *shape = &gift->kind.parts[0].shape;
        writer_begin_object(writer, NULL);
        writer_text(writer, "name", gift->kind.name);
        writer_text(writer, "state", STATES[gift->state]);
        writer_integer(writer, "tick", gift->tick);
        writer_precise(writer, "volume", gift->kind.volume_m3);
        writer_begin_list(writer, "outline");
        for (int i = 0; i < shape->point_count; i++)
            writer_numbers(writer, NULL, shape->outline[i].raw, 2);
        writer_end_list(writer);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

void report_write_round(JsonWriter *writer, const Round *round) {
    const Sim *sim = round->sim;
    const Ball *ball = &sim->balls[0];
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, sim_hash(sim));
    writer_text(writer, "outcome", report_outcome(sim->outcome));
    writer_number(writer, "seconds", sim_seconds(sim));
    writer_number(writer, "goal_at", sim->goal_tick ? sim->goal_at_s : NAN);
    writer_integer(writer, "stars", missions_stars(sim));
    writer_number(writer, "score", missions_score(sim));
    writer_integer(writer, "ticks", sim->tick);
    writer_number(writer, "diameter", ball->diameter_m);
    writer_numbers(writer, "ball", ball->pose.position.raw, 3);
    writer_integer(writer, "picked", ball->picked_count);
    writer_integer(writer, "left", sim->props_left);
    writer_text(writer, "hash", hash);
    writer_percentiles(writer, "tick_us", &round->tick_us);
    writer_integer(writer, "seed", (int64_t)sim->seed);
    writer_integer(writer, "sim_version", SIM_VERSION);
    writer_text(writer, "bullet", physics_version());
    writer_text(writer, "compiler", report_compiler());
    if (sim->party != PARTY_NONE)
        write_party(writer, sim);
    if (sim->gifts.count > 0)
        write_gifts(writer, sim);
    if (round->config.replay)
        write_replay(writer, round);
}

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
    if (event->type == EVENT_BUMP || event->type == EVENT_LAND)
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
    if (hint->reason != HINT_TOWARD && hint->reason < HINT_MISSION)
        writer_integer(writer, "count", hint->count);
    if (hint->next_kind >= 0)
        writer_text(writer, "next_kind", kinds[hint->next_kind].id);
    writer_text(writer, "text", hint_line(hint, sim->level, LANGUAGE_ENGLISH).text);
    writer_end_object(writer);
}

static void write_body(JsonWriter *writer, const Sim *sim, int index, Velocity velocity) {
    const Prop *prop = &sim->props.items[index];
    writer_begin_object(writer, NULL);
    writer_integer(writer, "prop", index);
    writer_numbers(writer, "position", prop->pose.position.raw, 3);
    writer_numbers(writer, "rotation", prop->pose.rotation.raw, 4);
    writer_numbers(writer, "velocity", velocity.linear.raw, 3);
    writer_end_object(writer);
}

static void write_bodies(JsonWriter *writer, const Sim *sim) {
    writer_begin_list(writer, "bodies");
    LIST_EACH (awake, sim->awake)
        write_body(writer, sim, awake->prop,
                   physics_body_velocity(sim->physics, sim->props.items[awake->prop].body));
    LIST_EACH (debris, sim->debris)
        write_body(writer, sim, debris->prop, debris->velocity);
    writer_end_list(writer);
}

void trace_write_tick(FILE *file, const Sim *sim, const Hint *hint, bool with_bodies) {
    const Ball *ball = &sim->balls[0];
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "tick", sim->tick);
    writer_number(&writer, "t", sim_seconds(sim));
    writer_numbers(&writer, "ball", ball->pose.position.raw, 3);
    writer_numbers(&writer, "velocity", ball->velocity.raw, 3);
    writer_number(&writer, "diameter", ball->diameter_m);
    writer_numbers(&writer, "camera", ball->camera.pose.position.raw, 3);
    writer_number(&writer, "heading", glm_deg(ball->camera.heading_rad));
    writer_begin_list(&writer, "events");
    LIST_EACH (event, sim->events) {
        if (event->ball == 0 || event->type == EVENT_GOAL || event->type == EVENT_WON ||
            event->type == EVENT_TIMEOUT || event->type == EVENT_LOST)
            write_event(&writer, sim, event);
    }
    if (hint)
        write_hint(&writer, sim, hint);
    writer_end_list(&writer);
    if (with_bodies)
        write_bodies(&writer, sim);
    writer_end_object(&writer);
}
