#include "round/trace.h"

#include "core/file.h"
#include "core/json/writer.h"
#include "sim/motion.h"
#include "sim/outcome.h"

// In CSV, each part of a vector has a column of its own, such as ball.x.
typedef struct {
    const char *name;
    int size;
} TraceField;

static const TraceField BALL_FIELDS[] = {
    {"tick", 1},    {"t", 1},     {"ball", 3},     {"velocity", 3}, {"diameter", 1},  {"camera", 3},
    {"heading", 1}, {"speed", 1}, {"rotation", 4}, {"spin", 3},     {"on_ground", 1}, {0}};
static const TraceField BODY_FIELDS[] = {
    {"prop", 1}, {"position", 3}, {"rotation", 4}, {"velocity", 3}, {0}};
enum { TIME_COLUMNS = 2, BALL_COLUMNS = 22, BODY_COLUMNS = 11 };

#define XYZ(vector) (vector).x, (vector).y, (vector).z

typedef struct {
    double values[BALL_COLUMNS];
} TraceRow;

static TraceRow ball_row(const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    vec3s spin = motion_of_ball(sim, ball).angular;
    return (TraceRow){{sim->tick, sim_seconds(sim), XYZ(ball->pose.position), XYZ(ball->velocity),
                       ball->diameter_m, XYZ(ball->camera.pose.position),
                       glm_deg(ball->camera.heading_rad), glms_vec3_norm(ball->velocity),
                       XYZ(ball->pose.rotation), ball->pose.rotation.w, XYZ(spin),
                       motion_is_on_ground(sim, ball)}};
}

static TraceRow body_row(const Sim *sim, int prop) {
    Pose pose = sim->props.items[prop].state == PROP_DORMANT ? sim_prop_pose(sim, prop, 1)
                                                             : sim->props.items[prop].pose;
    vec3s velocity = motion_of_prop(sim, prop).linear;
    return (TraceRow){
        {prop, XYZ(pose.position), XYZ(pose.rotation), pose.rotation.w, XYZ(velocity)}};
}

// Steps `*at`, which starts at 0, through the props that move. Returns NO_PROP after the last.
static int next_body(const Sim *sim, int *at) {
    while (*at < sim->awake.count + sim->debris.count + sim->rovers.count) {
        int place = (*at)++;
        if (place < sim->awake.count)
            return sim->awake.items[place].prop;
        place -= sim->awake.count;
        if (place < sim->debris.count)
            return sim->debris.items[place].prop;
        const Rover *rover = &sim->rovers.items[place - sim->debris.count];
        if (rover->mode == ROVER_FOLLOWING || rover->mode == ROVER_RIDING)
            return rover->prop;
    }
    return NO_PROP;
}

static bool is_told(const Event *event) {
    return event->ball == 0 || event->type == EVENT_GOAL || event->type == EVENT_WON ||
           event->type == EVENT_TIMEOUT || event->type == EVENT_LOST;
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

static void write_fields(JsonWriter *writer, const TraceField *fields, TraceRow row) {
    const double *value = row.values;
    for (const TraceField *field = fields; field->name; field++) {
        if (field->size > 1)
            writer_begin_list(writer, field->name);
        for (int i = 0; i < field->size; i++)
            writer_number(writer, field->size > 1 ? NULL : field->name, *value++);
        if (field->size > 1)
            writer_end_list(writer);
    }
}

static void write_json(const Trace *trace, const Sim *sim, const Hint *hint) {
    JsonWriter writer = {.file = trace->file};
    writer_begin_object(&writer, NULL);
    write_fields(&writer, BALL_FIELDS, ball_row(sim));
    writer_begin_list(&writer, "events");
    LIST_EACH (event, sim->events) {
        if (is_told(event))
            write_event(&writer, sim, event);
    }
    if (hint)
        write_hint(&writer, sim, hint);
    writer_end_list(&writer);
    if (trace->with_bodies) {
        writer_begin_list(&writer, "bodies");
        for (int at = 0, prop; (prop = next_body(sim, &at)) != NO_PROP;) {
            writer_begin_object(&writer, NULL);
            write_fields(&writer, BODY_FIELDS, body_row(sim, prop));
            writer_end_object(&writer);
        }
        writer_end_list(&writer);
    }
    writer_end_object(&writer);
}

static void write_headings(FILE *file, const TraceField *fields, const char *prefix) {
    for (const TraceField *field = fields; field->name; field++) {
        for (int i = 0; i < field->size; i++) {
            if (field->size > 1)
                fprintf(file, ",%s%s.%c", prefix, field->name, "xyzw"[i]);
            else
                fprintf(file, ",%s", field->name);
        }
    }
}

// The first `count` of `columns`, and then empty cells.
static void write_cells(JsonWriter *writer, TraceRow row, int count, int columns) {
    for (int i = 0; i < columns; i++) {
        if (i < count)
            writer_number(writer, NULL, row.values[i]);
        else
            fputc(',', writer->file);
    }
}

// A body has a row of its own, after the ball's.
static void write_csv(const Trace *trace, const Sim *sim, const Hint *hint) {
    FILE *file = trace->file;
    TraceRow ball = ball_row(sim);
    write_cells(&(JsonWriter){.file = file}, ball, BALL_COLUMNS, BALL_COLUMNS);
    fputc(',', file);
    int told = 0;
    LIST_EACH (event, sim->events) {
        if (is_told(event))
            fprintf(file, "%s%s", told++ ? " " : "", sim_event_name(event->type));
    }
    if (hint)
        fputs(told ? " hint" : "hint", file);
    write_cells(&(JsonWriter){.file = file}, ball, 0, trace->with_bodies ? BODY_COLUMNS : 0);
    fputc('\n', file);
    for (int at = 0, prop; trace->with_bodies && (prop = next_body(sim, &at)) != NO_PROP;) {
        JsonWriter writer = {.file = file};
        write_cells(&writer, ball, TIME_COLUMNS, BALL_COLUMNS + 1);
        write_cells(&writer, body_row(sim, prop), BODY_COLUMNS, BODY_COLUMNS);
        fputc('\n', file);
    }
}

bool trace_open(Trace *trace, const char *path, bool with_bodies, Error *error) {
    *trace = (Trace){file_create(path, error), paths_format("%s", path),
                     paths_has_extension(path, ".csv"), with_bodies};
    if (!trace->file || !trace->is_csv)
        return trace->file != NULL;
    fputs(BALL_FIELDS[0].name, trace->file);
    write_headings(trace->file, BALL_FIELDS + 1, "");
    fputs(",events", trace->file);
    if (with_bodies)
        write_headings(trace->file, BODY_FIELDS, "prop.");
    fputc('\n', trace->file);
    return true;
}

void trace_add_tick(const Trace *trace, const Sim *sim, const Hint *hint) {
    if (trace->file)
        (trace->is_csv ? write_csv : write_json)(trace, sim, hint);
}

bool trace_close(Trace *trace, Error *error) {
    FILE *file = trace->file;
    trace->file = NULL;
    return file_finish(file, trace->path.text, error);
}
