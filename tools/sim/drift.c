#include "drift.h"

#include "core/json/node.h"
#include "core/memory.h"
#include "platform/libc.h"
#include "sim/input.h"

#include <string.h>

static const char *const FIELD_NAMES[DRIFT_FIELDS] = {"ball",    "velocity", "diameter", "camera",
                                                      "heading", "rotation", "props"};
static const Range ANY = {-1e300, 1e300};

typedef struct {
    Drift *drift;
    double tolerance;
    int tick;
} Comparison;

static void note(Comparison *comparison, Difference *largest, const char *what, double amount,
                 const char *a, const char *b) {
    if (amount <= comparison->tolerance)
        return;
    Difference difference = {.tick = comparison->tick, .amount = amount};
    snprintf(difference.what, sizeof difference.what, "%s", what);
    snprintf(difference.values[0], sizeof difference.values[0], "%s", a);
    snprintf(difference.values[1], sizeof difference.values[1], "%s", b);
    if (!comparison->drift->first.tick)
        comparison->drift->first = difference;
    if (largest && isfinite(amount) && amount > largest->amount)
        *largest = difference;
}

// A number, or a list of them. null, which a trace has for a value that is not finite, is apart
// from every number.
static void compare_numbers(Comparison *comparison, Difference *largest, const char *name, Node a,
                            Node b) {
    bool is_list = node_is_list(a) && node_is_list(b);
    for (int i = 0; i < (is_list ? node_count(a) : 1) && i < 4; i++) {
        Node left = is_list ? node_at(a, i) : a, right = is_list ? node_at(b, i) : b;
        double amount = node_is_number(left) && node_is_number(right)
                            ? node_number(left, ANY, 0) - node_number(right, ANY, 0)
                        : node_is_number(left) == node_is_number(right) ? 0
                                                                        : INFINITY;
        if (amount == 0)
            continue;
        bool wraps = largest == &comparison->drift->largest[DRIFT_HEADING] && isfinite(amount);
        char what[48];
        snprintf(what, sizeof what, "%s%s%.*s", name, is_list ? "." : "", is_list, &"xyzw"[i]);
        note(comparison, largest, what, fabs(wraps ? remainder(amount, 360) : amount),
             node_json(left), node_json(right));
    }
}

static int number_of(Node body) {
    return node_integer(node_require(body, "prop", "0"), (Range){0, 1e9}, 0);
}

static Node find_body(Node bodies, int prop) {
    NODE_EACH (body, bodies) {
        if (number_of(body) == prop)
            return body;
    }
    return node_get(bodies, "none");
}

static void compare_bodies(Comparison *comparison, Node sides[2]) {
    static const char *const FIELDS[] = {"position", "rotation", "velocity"};
    for (int side = 0; side < 2; side++) {
        NODE_EACH (body, sides[side]) {
            Node other = find_body(sides[!side], number_of(body));
            char what[40];
            snprintf(what, sizeof what, "prop %d", number_of(body));
            if (!node_present(other))
                note(comparison, NULL, what, INFINITY, side ? "not awake" : "awake",
                     side ? "awake" : "not awake");
            for (int i = 0; i < COUNT_OF(FIELDS) && side == 0 && node_present(other); i++) {
                snprintf(what, sizeof what, "prop %d %s", number_of(body), FIELDS[i]);
                compare_numbers(comparison,
                                i == 0 ? &comparison->drift->largest[DRIFT_PROPS] : NULL, what,
                                node_get(body, FIELDS[i]), node_get(other, FIELDS[i]));
            }
        }
    }
}

// Only what happened to what: how hard a bump was is covered by the velocity.
static bool same_events(Node a, Node b) {
    bool same = node_count(a) == node_count(b);
    for (int i = 0; same && i < node_count(a); i++) {
        Node left = node_at(a, i), right = node_at(b, i);
        same = strcmp(node_json(node_get(left, "type")), node_json(node_get(right, "type"))) == 0 &&
               strcmp(node_json(node_get(left, "prop")), node_json(node_get(right, "prop"))) == 0;
    }
    return same;
}

static void compare_ticks(Comparison *comparison, Node a, Node b) {
    compare_numbers(comparison, NULL, "tick", node_get(a, "tick"), node_get(b, "tick"));
    for (int field = 0; field < DRIFT_PROPS; field++) {
        const char *name = FIELD_NAMES[field];
        if (node_has(a, name) && node_has(b, name))
            compare_numbers(comparison, &comparison->drift->largest[field], name, node_get(a, name),
                            node_get(b, name));
    }
    if (node_has(a, "bodies") && node_has(b, "bodies"))
        compare_bodies(comparison, (Node[]){node_get(a, "bodies"), node_get(b, "bodies")});
    Node events[] = {node_get(a, "events"), node_get(b, "events")};
    if (!same_events(events[0], events[1]))
        note(comparison, NULL, "events", INFINITY, node_json(events[0]), node_json(events[1]));
}

static bool compare_lines(Comparison *comparison, char *lines[2], const char *names[2],
                          Error *error) {
    Document documents[2] = {0};
    bool ok = true;
    for (int i = 0; i < 2 && ok; i++) {
        ok = document_parse(&documents[i], names[i], lines[i], error) &&
             node_is_number(node_get(node_root(&documents[i]), "tick"));
        if (!ok)
            error_set(error, "%s: line %d: %s", names[i], comparison->drift->ticks + 1,
                      strncmp(lines[i], "tick,", 5) == 0
                          ? "CSV has too little to compare: give --trace a name that is not .csv"
                          : "this is not a line of a trace: write one with --trace");
    }
    if (ok) {
        comparison->tick =
            node_integer(node_get(node_root(&documents[0]), "tick"), (Range){1, 2e9}, 1);
        compare_ticks(comparison, node_root(&documents[0]), node_root(&documents[1]));
    }
    ok &= !documents[0].failed && !documents[1].failed;
    document_close(&documents[0]);
    document_close(&documents[1]);
    return ok;
}

static bool read_line(FILE *file, char **line, size_t *capacity) {
    while (getline(line, capacity, file) >= 0) {
        if ((*line)[strspn(*line, " \t\r\n")])
            return true;
    }
    return false;
}

bool drift_measure(FILE *traces[2], const char *names[2], double tolerance, Drift *drift,
                   Error *error) {
    *drift = (Drift){0};
    Comparison comparison = {drift, tolerance, 0};
    char *lines[2] = {0};
    size_t capacities[2] = {0};
    bool ok = true, more[2] = {true, true};
    while (ok && more[0] && more[1]) {
        for (int i = 0; i < 2; i++)
            more[i] = read_line(traces[i], &lines[i], &capacities[i]);
        if (!more[0] || !more[1])
            break;
        // Lines that are the same to the letter need no reading; the first shows what the files
        // are.
        comparison.tick++;
        if (drift->ticks == 0 || strcmp(lines[0], lines[1]) != 0)
            ok = compare_lines(&comparison, lines, names, error);
        drift->ticks++;
    }
    comparison.tick++;
    if (ok && more[0] != more[1])
        note(&comparison, NULL, "the trace", INFINITY, more[0] ? "going on" : "over",
             more[1] ? "going on" : "over");
    free(lines[0]);
    free(lines[1]);
    for (int i = 0; i < 2 && ok && drift->ticks == 0; i++)
        ok = more[i] ||
             error_set(error, "%s: there are no ticks in it: write a trace with --trace", names[i]);
    return ok;
}

char *drift_describe(const Drift *drift) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    const Difference *first = &drift->first;
    fprintf(out, "first apart at tick %d (%.3f s): %s is %s against %s", first->tick,
            (double)first->tick / SIM_TICK_HZ, first->what, first->values[0], first->values[1]);
    if (isfinite(first->amount))
        fprintf(out, ", by %.3g", first->amount);
    bool any = false;
    for (const Difference *largest = drift->largest; largest < drift->largest + DRIFT_FIELDS;
         largest++) {
        if (!largest->tick)
            continue;
        fputs(any ? ", " : "\nmost apart: ", out);
        fprintf(out, "%s %.3g (tick %d)", largest->what, largest->amount, largest->tick);
        any = true;
    }
    fputc('\n', out);
    fclose(out);
    return text;
}
