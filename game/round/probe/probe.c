#include "round/probe/probe.h"

#include "core/suggest.h"
#include "platform/libc.h"
#include "round/probe/internal.h"

static const Gauge EVENTS = {.name = "events"};

double probe_motion(Velocity velocity, int variant) {
    vec3s vector = variant < MOTION_SPIN_X ? velocity.linear : velocity.angular;
    int axis = variant % MOTION_SPIN_X;
    return axis < MOTION_SPEED ? vector.raw[axis] : glms_vec3_norm(vector);
}

double probe_energy(float y, vec3s velocity, float gravity) {
    return y + glms_vec3_norm2(velocity) / (2.0 * gravity);
}

static bool parse_event(Probe *probe, const char *type, Error *error) {
    Suggestion suggestion = {.typed = type};
    for (*probe = (Probe){&EVENTS, 0}; probe->index < EVENT_TYPE_COUNT; probe->index++) {
        if (strcasecmp(type, sim_event_name((EventType)probe->index)) == 0)
            return true;
        suggest_consider(&suggestion, sim_event_name((EventType)probe->index));
    }
    return error_set(error, "no event \"%s\"%s", type,
                     suggest_phrase(&suggestion, ": see docs/simulation.md"));
}

static const Gauge *find_gauge(const char *name, Error *error) {
    const Gauge *const tables[] = {BALL_GAUGES, PROP_GAUGES, ROUND_GAUGES};
    Suggestion suggestion = {.typed = name};
    for (int table = 0; table < COUNT_OF(tables); table++) {
        for (const Gauge *gauge = tables[table]; gauge->name; gauge++) {
            if (strcasecmp(gauge->name, name) == 0)
                return gauge;
            suggest_consider(&suggestion, gauge->name);
        }
    }
    error_set(error, "nothing is measured as \"%s\"%s", name,
              suggest_phrase(&suggestion, ": see docs/suite.md"));
    return NULL;
}

bool probe_parse(Probe *probe, const char *name, const Level *level, Error *error) {
    if (strncasecmp(name, "events.", 7) == 0)
        return parse_event(probe, name + 7, error);
    const char *opening = strchr(name, '['), *closing = opening ? strchr(opening, ']') : NULL;
    if (opening && (!closing || closing == opening + 1))
        return error_set(error, "write a number or a name in the brackets, such as prop[3].x");
    char plain[80], which[80] = "0", *end;
    snprintf(plain, sizeof plain, "%.*s%s", (int)strcspn(name, "["), name,
             closing ? closing + 1 : "");
    if (closing)
        snprintf(which, sizeof which, "%.*s", (int)(closing - opening - 1), opening + 1);
    *probe = (Probe){.gauge = find_gauge(plain, error)};
    if (!probe->gauge)
        return false;
    if (strncmp(probe->gauge->name, "prop.", 5) == 0)
        return level_find_prop(level, which, &probe->index, error);
    long ball = strtol(which, &end, 10);
    probe->index = (int)ball;
    return (!*end && ball >= 0 && ball < SIM_MAX_BALLS) ||
           error_set(error, "there is no ball %s: there are %d, numbered from 0", which,
                     SIM_MAX_BALLS);
}

void probe_count_events(Observation *seen) {
    LIST_EACH (event, seen->sim->events)
        seen->event_counts[event->type]++;
}

double probe_measure(Probe probe, const Observation *seen) {
    if (probe.gauge == &EVENTS)
        return seen->event_counts[probe.index];
    double value = probe.gauge->measure(seen->sim, probe.index, probe.gauge->variant);
    return probe.gauge->unit == LENGTH ? value / seen->scale : value;
}

const char *probe_words(Probe probe) {
    return probe.gauge->words;
}

bool probe_is_angle(Probe probe) {
    return probe.gauge->unit == ANGLE;
}
