// Results as JUnit XML, for CI systems.
#include "core/file.h"
#include "round/report.h"
#include "test_case.h"
#include "xml.h"

#include <string.h>

static void write_attribute(FILE *file, const char *name, const char *value) {
    fprintf(file, " %s=\"", name);
    xml_write_text(file, value, strcspn(value, "\n"));
    fputc('"', file);
}

static void write_property(FILE *file, const char *name, const char *value) {
    fputs("<property", file);
    write_attribute(file, "name", name);
    write_attribute(file, "value", value);
    fputs("/>", file);
}

static void write_case(FILE *file, const TestCase *test) {
    fputs("    <testcase classname=\"scenario\"", file);
    write_attribute(file, "name", test->name);
    write_attribute(file, "file", test->file);
    fprintf(file, " time=\"%.3f\">", test->seconds);
    if (test->drift_text) {
        fputs("<properties>", file);
        write_property(file, "drift", test->drift_text);
        fputs("</properties>", file);
    }
    if (test->verdict != VERDICT_PASSED) {
        const char *tag = test->verdict == VERDICT_FAILED ? "failure" : "error";
        fprintf(file, "<%s", tag);
        write_attribute(file, "message", test->detail);
        fputc('>', file);
        xml_write_text(file, test->detail, strlen(test->detail));
        fprintf(file, "</%s>", tag);
    }
    if (test->drift_text) {
        fputs("<system-out>drift: ", file);
        xml_write_text(file, test->drift_text, strlen(test->drift_text));
        fputs("</system-out>", file);
    }
    fputs("</testcase>\n", file);
}

bool test_cases_write_junit(const TestCases *cases, const char *path, Error *error) {
    FILE *file = file_create(path, error);
    if (!file)
        return false;
    double seconds = 0;
    bool has_baseline = false;
    LIST_EACH (test, *cases) {
        seconds += test->seconds;
        has_baseline |= test->baseline != BASELINE_UNUSED;
    }
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"korokoro-sim\" tests=\"%d\" failures=\"%d\" errors=\"%d\" "
            "time=\"%.3f\">\n    <properties>",
            cases->count, test_cases_count(cases, VERDICT_FAILED),
            test_cases_count(cases, VERDICT_ERROR), seconds);
    write_property(file, "bullet", physics_version());
    write_property(file, "compiler", report_compiler());
    if (has_baseline)
        write_property(file, "drifted", paths_format("%d", test_cases_drifted(cases)).text);
    fputs("</properties>\n", file);
    LIST_EACH (test, *cases)
        write_case(file, test);
    fputs("  </testsuite>\n</testsuites>\n", file);
    return file_finish(file, path, error);
}
