// Results as JSON, for scripts.
#include "round/report.h"
#include "test_case.h"

static void write_difference(JsonWriter *writer, const char *key, const Difference *difference) {
    writer_begin_object(writer, key);
    writer_integer(writer, "tick", difference->tick);
    writer_text(writer, "field", difference->what);
    writer_precise(writer, "amount", difference->amount);
    writer_end_object(writer);
}

static void write_drift(JsonWriter *writer, const Drift *drift) {
    writer_begin_object(writer, "drift");
    write_difference(writer, "first", &drift->first);
    writer_begin_list(writer, "most");
    for (int field = 0; field < DRIFT_FIELDS; field++) {
        if (drift->largest[field].tick)
            write_difference(writer, NULL, &drift->largest[field]);
    }
    writer_end_list(writer);
    writer_end_object(writer);
}

static void write_case(JsonWriter *writer, const TestCase *test) {
    static const char *const VERDICTS[] = {"passed", "failed", "error"};
    static const char *const BASELINES[] = {NULL, "missing", "same", "drifted"};
    writer_begin_object(writer, NULL);
    writer_text(writer, "name", test->name);
    writer_text(writer, "file", test->file);
    if (test->variation)
        vary_write(writer, test->variation);
    writer_text(writer, "verdict", VERDICTS[test->verdict]);
    writer_number(writer, "seconds", test->seconds);
    writer_text(writer, "message", test->verdict == VERDICT_PASSED ? NULL : test->detail);
    writer_text(writer, "replay", test->replay);
    writer_text(writer, "plot", test->plot);
    writer_begin_list(writer, "expect");
    for (int i = 0; i < test->reading_count; i++) {
        const Reading *reading = &test->readings[i];
        writer_begin_object(writer, NULL);
        writer_integer(writer, "entry", reading->entry);
        writer_text(writer, "measure", reading->name);
        writer_boolean(writer, "met", reading->met);
        writer_precise(writer, "value", reading->value);
        writer_integer(writer, "tick", reading->tick);
        writer_end_object(writer);
    }
    writer_end_list(writer);
    if (test->baseline)
        writer_text(writer, "baseline", BASELINES[test->baseline]);
    if (test->baseline == BASELINE_DRIFTED)
        write_drift(writer, test->drift);
    writer_end_object(writer);
}

void test_cases_print_json(const TestCases *cases) {
    JsonWriter writer = {.file = stdout};
    int passed = test_cases_count(cases, VERDICT_PASSED);
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "passed", passed);
    writer_integer(&writer, "failed", cases->count - passed);
    writer_integer(&writer, "drifted", test_cases_drifted(cases));
    writer_text(&writer, "bullet", physics_version());
    writer_text(&writer, "compiler", report_compiler());
    writer_begin_list(&writer, "scenarios");
    LIST_EACH (test, *cases)
        write_case(&writer, test);
    writer_end_list(&writer);
    writer_end_object(&writer);
}
