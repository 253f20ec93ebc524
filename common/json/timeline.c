#include "json/timeline.h"

enum { TIMELINE_FORMAT = 1 };

bool timeline_read(Node timeline, const char *keys,
                   void (*read_entry)(Node entry, double at_s, void *context), void *context) {
    if (node_expect_format(timeline, TIMELINE_FORMAT) && node_has(timeline, "inputs")) {
        node_expect_keys(timeline, "format inputs");
        timeline = node_get(timeline, "inputs");
    }
    if (!node_is_list(timeline))
        return node_fail(timeline, "should be a list of inputs, such as [{\"at\": 0, ...}]");
    double previous_s = 0;
    NODE_EACH (entry, timeline) {
        node_expect_keys(entry, keys);
        Node at = node_require(entry, "at", "0");
        double at_s = node_number(at, (Range){0, 1e7}, previous_s);
        if (at_s < previous_s)
            node_fail(at, "%g comes after %g: put the entries in time order", at_s, previous_s);
        if (node_ok(entry))
            read_entry(entry, at_s, context);
        previous_s = at_s;
    }
    return node_ok(timeline);
}
