// State, events, rays and the report. None of these changes the round.
#include "library/internal.h"
#include "platform/libc.h"
#include "round/report.h"
#include "sim/motion.h"

static void widen(double *to, const float *from, int count) {
    for (int i = 0; i < count; i++)
        to[i] = from[i];
}

static bool read_state(LibraryCall *call, Error *error) {
    const Round *round = &call->sim->round;
    if (!library_expect(call->answer, "state", error))
        return false;
    *(KorokoroSimState *)call->answer =
        (KorokoroSimState){round->sim->tick, round->sim->props.count, round->diverged_at,
                           round_has_ended(round), report_outcome(round->sim->outcome)};
    return true;
}

bool korokoro_sim_state(KorokoroSim *sim, KorokoroSimState *state) {
    return library_call(read_state, &(LibraryCall){sim, .answer = state});
}

static KorokoroSimBody body_of(Pose pose, Velocity velocity, double diameter_m) {
    KorokoroSimBody body = {.diameter = diameter_m, .carrier = -1};
    widen(body.position, pose.position.raw, 3);
    widen(body.rotation, pose.rotation.raw, 4);
    widen(body.velocity, velocity.linear.raw, 3);
    widen(body.spin, velocity.angular.raw, 3);
    return body;
}

static bool read_ball(LibraryCall *call, Error *error) {
    const Sim *sim = call->sim->round.sim;
    if (!library_expect_ball(call->number, error) || !library_expect(call->answer, "body", error))
        return false;
    const Ball *ball = &sim->balls[call->number];
    if (!ball->present)
        return error_set(error, "ball %d is not in the round: give it the command \"join\"",
                         call->number);
    *(KorokoroSimBody *)call->answer =
        body_of(ball->pose, motion_of_ball(sim, ball), ball->diameter_m);
    return true;
}

bool korokoro_sim_ball(KorokoroSim *sim, int ball, KorokoroSimBody *body) {
    return library_call(read_ball, &(LibraryCall){sim, .number = ball, .answer = body});
}

static bool read_prop(LibraryCall *call, Error *error) {
    const Sim *sim = call->sim->round.sim;
    KorokoroSimBody *body = call->answer;
    int index = call->number;
    if (!library_expect_prop(call->sim, index, error) || !library_expect(body, "body", error))
        return false;
    const Prop *prop = &sim->props.items[index];
    const Kind *kind = sim_kind_of(sim, index);
    *body = body_of(sim_prop_pose(sim, index, 1), motion_of_prop(sim, index),
                    sphere_diameter(kind->volume_m3));
    body->kind = kind->id;
    body->carrier = prop->state == PROP_STUCK ? prop->carrier : -1;
    return true;
}

bool korokoro_sim_prop(KorokoroSim *sim, int prop, KorokoroSimBody *body) {
    return library_call(read_prop, &(LibraryCall){sim, .number = prop, .answer = body});
}

static bool measure(LibraryCall *call, Error *error) {
    Probe probe;
    if (!library_expect(call->name, "name", error) ||
        !probe_parse(&probe, call->name, call->sim->round.level, error))
        return false;
    call->value = probe_measure(probe, &call->sim->seen);
    return true;
}

double korokoro_sim_measure(KorokoroSim *sim, const char *name) {
    LibraryCall call = {sim, .name = name};
    return library_call(measure, &call) ? call.value : NAN;
}

static bool read_events(LibraryCall *call, Error *error) {
    if (!library_expect(call->answer, "events", error))
        return false;
    *(const KorokoroSimEvent **)call->answer = call->sim->events.items;
    return true;
}

int korokoro_sim_events(KorokoroSim *sim, const KorokoroSimEvent **events) {
    return library_call(read_events, &(LibraryCall){sim, .answer = (void *)events})
               ? sim->events.count
               : -1;
}

static bool cast(LibraryCall *call, Error *error) {
    const Sim *sim = call->sim->round.sim;
    const double *const *ends = call->given;
    KorokoroSimHit *answer = call->answer;
    vec3s from, to;
    if (!library_expect(ends[0], "from", error) || !library_expect(ends[1], "to", error) ||
        !library_expect(answer, "hit", error) || !library_read_vector(ends[0], &from, error) ||
        !library_read_vector(ends[1], &to, error) ||
        (call->number != -1 && !library_expect_ball(call->number, error)))
        return false;
    if (!(call->value >= 0 && call->value <= 1e4))
        return error_set(error, "the radius cannot be %g: use 0 to 10000", call->value);
    Filter filter = {.layers = PHYSICS_SOLID | PHYSICS_LOOSE | PHYSICS_BALL};
    if (call->number != -1 && sim->balls[call->number].present)
        filter.except = sim->balls[call->number].body;
    Hit hit;
    call->other = physics_cast(sim->physics, from, to, (float)call->value, filter, &hit);
    if (!call->other)
        return true;
    *answer = (KorokoroSimHit){.distance = hit.distance_m,
                               .prop = hit.layer & PHYSICS_PROPS ? hit.tag : -1,
                               .ball = hit.layer == PHYSICS_BALL ? hit.tag : -1};
    widen(answer->point, hit.point.raw, 3);
    widen(answer->normal, hit.normal.raw, 3);
    return true;
}

int korokoro_sim_cast(KorokoroSim *sim, const double from[3], const double to[3], double radius,
                      int from_ball, KorokoroSimHit *hit) {
    LibraryCall call = {sim, .number = from_ball, .value = radius,
                        .given = (const void *)(const double *[]){from, to}, .answer = hit};
    return library_call(cast, &call) ? call.other : -1;
}

static bool write_report(LibraryCall *call, Error *error) {
    FileData *report = &call->sim->report;
    free(report->bytes);
    *report = (FileData){0};
    JsonWriter writer = {.file = open_memstream(&report->bytes, &report->size)};
    if (!writer.file)
        return error_of_system(error, "write the report");
    writer_begin_object(&writer, NULL);
    report_write_round(&writer, &call->sim->round);
    writer_end_object(&writer);
    return file_finish(writer.file, "the report", error);
}

const char *korokoro_sim_report(KorokoroSim *sim) {
    return library_call(write_report, &(LibraryCall){.sim = sim}) ? sim->report.bytes : NULL;
}
