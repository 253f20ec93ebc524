#include "expectation.h"

#include "platform/libc.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static const Range ANY = {-1e15, 1e15}, TIME = {0, 36000};
static const char *const WHEN_KEYS[] = {"at", "always", "eventually"};

typedef struct {
    Expectation timing;
    const Level *level;
    ExpectationList *list;
} Entry;

static int tick_of(Node seconds, int fallback) {
    return node_present(seconds) ? (int)llround(node_number(seconds, TIME, 0) * SIM_TICK_HZ)
                                 : fallback;
}

static void read_span(Node span, Expectation *timing) {
    if (!node_is_list(span)) {
        if (!node_boolean(span, true))
            node_fail(span, "write true, or [from, until] in seconds");
        return;
    }
    if (node_count(span) < 1 || node_count(span) > 2)
        node_fail(span, "write [from, until] in seconds, or [from]");
    timing->from_tick = tick_of(node_at(span, 0), 0);
    timing->until_tick = node_count(span) == 2 ? tick_of(node_at(span, 1), INT_MAX) : INT_MAX;
    if (timing->until_tick < timing->from_tick)
        node_fail(span, "this ends before it begins: write [from, until]");
}

static bool read_timing(Node entry, Expectation *timing) {
    int found = 0;
    *timing = (Expectation){.entry = entry.index, .until_tick = INT_MAX};
    for (int i = 0; i < COUNT_OF(WHEN_KEYS); i++) {
        Node value = node_get(entry, WHEN_KEYS[i]);
        if (!node_present(value))
            continue;
        found++;
        timing->when = (When)i;
        if (timing->when != WHEN_AT)
            read_span(value, timing);
        else if (node_is_text(value))
            timing->when = node_choice(value, "end", 0) == 0 ? WHEN_END : WHEN_AT;
        else
            timing->until_tick = tick_of(value, 0);
    }
    return (found == 1 ||
            node_fail(entry, "say when, with one of \"at\", \"always\" or \"eventually\"")) &&
           node_ok(entry);
}

static void read_bounds(Node wanted, Expectation *expectation) {
    const char *words = probe_words(expectation->probe);
    if (words && expectation->take == TAKE_VALUE) {
        expectation->least = expectation->greatest = node_choice(wanted, words, 0);
    } else if (!node_is_object(wanted)) {
        expectation->least = expectation->greatest = node_number(wanted, ANY, 0);
    } else if (node_expect_keys(wanted, "min max near within") &&
               (node_has(wanted, "near") || node_has(wanted, "within"))) {
        double near = node_number(node_require(wanted, "near", "1.5"), ANY, 0);
        double within = node_number(node_require(wanted, "within", "0.01"), (Range){0, ANY.max}, 0);
        expectation->least = near - within;
        expectation->greatest = near + within;
        if (node_has(wanted, "min") || node_has(wanted, "max"))
            node_fail(wanted, "give \"near\" and \"within\", or \"min\" and \"max\", not both");
    } else {
        expectation->least = node_number(node_get(wanted, "min"), ANY, -INFINITY);
        expectation->greatest = node_number(node_get(wanted, "max"), ANY, INFINITY);
    }
    if (!node_present(wanted) || (isinf(expectation->least) && isinf(expectation->greatest)))
        node_fail(
            wanted,
            "expects nothing: give a value, or \"min\", \"max\", or \"near\" with \"within\"");
    if (expectation->least > expectation->greatest)
        node_fail(wanted, "\"min\" is over \"max\": swap them");
}

static bool read_member(Node member, void *context) {
    static const char *const TAKES[] = {"", "change(", "step(", "jolt("};
    Entry *entry = context;
    for (int i = 0; i < COUNT_OF(WHEN_KEYS); i++) {
        if (strcasecmp(member.key, WHEN_KEYS[i]) == 0)
            return true;
    }
    Expectation expectation = entry->timing;
    expectation.name = member.key;
    for (int i = 1; i < COUNT_OF(TAKES); i++) {
        if (strncasecmp(member.key, TAKES[i], strlen(TAKES[i])) == 0)
            expectation.take = (Take)i;
    }
    const char *inner = member.key + strlen(TAKES[expectation.take]);
    char name[160];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(inner, expectation.take ? ")" : ""), inner);
    Error reason;
    if (!probe_parse(&expectation.probe, name, entry->level, &reason))
        return node_fail(member, "%s", reason.text);
    read_bounds(member, &expectation);
    LIST_PUSH(*entry->list, expectation);
    return node_ok(member);
}

bool expectation_read(Node node, const Level *level, ExpectationList *list) {
    Entry entry = {.level = level, .list = list};
    int before = list->count;
    if (!node_is_object(node))
        return node_fail(node, "should be an object, such as {\"at\": 2, \"ball.picked\": 1}");
    return read_timing(node, &entry.timing) && node_each_member(node, read_member, &entry) &&
           (list->count > before ||
            node_fail(node, "expects nothing: add a measure, such as \"ball.picked\": 1"));
}

double expectation_value(Expectation *expectation, const Observation *seen) {
    double value = probe_measure(expectation->probe, seen);
    int tick = seen->sim->tick;
    double step = tick == 0 ? 0 : value - expectation->last;
    step = probe_is_angle(expectation->probe) ? remainder(step, 360) : step;
    double jolt = fabs(step - expectation->last_step);
    expectation->change += tick > expectation->from_tick ? step : 0;
    expectation->last = value;
    expectation->last_step = step;
    return (double[]){value, expectation->change, step, jolt}[expectation->take];
}

// How far outside the bounds it is; inside them, that is negative.
static double miss_of(const Expectation *expectation, double value) {
    if (isnan(value))
        return INFINITY;
    return fmax(isinf(expectation->least) ? -INFINITY : expectation->least - value,
                isinf(expectation->greatest) ? -INFINITY : value - expectation->greatest);
}

void expectation_observe(Expectation *expectation, const Observation *seen, bool is_last_tick) {
    int tick = seen->sim->tick;
    bool due = expectation->when == WHEN_END ? is_last_tick
               : expectation->when == WHEN_AT
                   ? tick == expectation->until_tick
                   : tick >= expectation->from_tick && tick <= expectation->until_tick;
    bool settled =
        expectation->judged && expectation->met == (expectation->when == WHEN_EVENTUALLY);
    if (settled || (!due && expectation->take == TAKE_VALUE))
        return;
    double value = expectation_value(expectation, seen);
    double miss = miss_of(expectation, value), before = miss_of(expectation, expectation->actual);
    bool is_telling = expectation->when == WHEN_EVENTUALLY ? miss < before : miss > before;
    if (!due || (expectation->judged && !is_telling))
        return;
    expectation->judged = true;
    expectation->met = miss <= 0;
    expectation->actual = value;
    expectation->actual_tick = tick;
}

static Wording describe_value(const Expectation *expectation, double value) {
    Wording phrase;
    const char *word = expectation->take == TAKE_VALUE ? probe_words(expectation->probe) : NULL;
    for (int skipped = 0; word && skipped < (int)value; skipped++)
        word = strchr(word, ' ') + 1;
    if (word)
        snprintf(phrase.text, sizeof phrase.text, "%.*s", (int)strcspn(word, " "), word);
    else
        snprintf(phrase.text, sizeof phrase.text, "%.6g", value);
    return phrase;
}

static Wording describe_bounds(const Expectation *expectation) {
    Wording phrase;
    if (expectation->least == expectation->greatest)
        return describe_value(expectation, expectation->least);
    if (isinf(expectation->least) || isinf(expectation->greatest))
        snprintf(phrase.text, sizeof phrase.text, "at %s %.6g",
                 isinf(expectation->least) ? "most" : "least",
                 isinf(expectation->least) ? expectation->greatest : expectation->least);
    else
        snprintf(phrase.text, sizeof phrase.text, "%.6g to %.6g", expectation->least,
                 expectation->greatest);
    return phrase;
}

Reading expectation_reading(const Expectation *expectation) {
    return (Reading){expectation->name,
                     expectation->entry,
                     expectation->actual_tick,
                     expectation->met,
                     expectation->judged ? expectation->actual : NAN,
                     describe_value(expectation, expectation->actual)};
}

bool expectation_holds(const Expectation *expectation, int last_tick, Error *reason) {
    static const char *const HOW[] = {"", " always", " eventually", " at the end"};
    if (!expectation->judged)
        return error_set(
            reason, "expect[%d] %s: expected %s, but the round ended at tick %d, before its time",
            expectation->entry, expectation->name, describe_bounds(expectation).text, last_tick);
    return expectation->met ||
           error_set(reason, "expect[%d] %s: expected %s%s, %s %s at tick %d (%.3f s)",
                     expectation->entry, expectation->name, describe_bounds(expectation).text,
                     HOW[expectation->when],
                     expectation->when == WHEN_EVENTUALLY ? "nearest was" : "actual",
                     describe_value(expectation, expectation->actual).text,
                     expectation->actual_tick, (double)expectation->actual_tick / SIM_TICK_HZ);
}
