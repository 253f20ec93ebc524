#include "junit.h"

#include "core/file.h"
#include "physics/physics.h"
#include "round/report.h"

#include <string.h>

// The length of the UTF-8 character that starts here, or 0 for a byte that XML cannot hold.
static size_t character_length(const unsigned char *text) {
    size_t length = text[0] < 0x80   ? 1
                    : text[0] < 0xc2 ? 0
                    : text[0] < 0xe0 ? 2
                    : text[0] < 0xf0 ? 3
                    : text[0] < 0xf5 ? 4
                                     : 0;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    }
    return text[0] < ' ' && text[0] != '\n' ? 0 : length;
}

static void write_escaped(FILE *file, const char *text, size_t size) {
    for (const char *c = text; c < text + size;) {
        size_t length = character_length((const unsigned char *)c);
        if (length == 0)
            fputc('?', file);
        else if (strchr("&<>\"", *c))
            fprintf(file, "&#%d;", *c);
        else
            fwrite(c, 1, length, file);
        c += length ? length : 1;
    }
}

static void write_attribute(FILE *file, const char *name, const char *value) {
    fprintf(file, " %s=\"", name);
    write_escaped(file, value, strcspn(value, "\n"));
    fputc('"', file);
}

static void write_case(FILE *file, const TestCase *test) {
    fputs("    <testcase classname=\"scenario\"", file);
    write_attribute(file, "name", test->name);
    write_attribute(file, "file", test->file);
    fprintf(file, " time=\"%.3f\">", test->seconds);
    if (test->verdict != VERDICT_PASSED) {
        const char *tag = test->verdict == VERDICT_FAILED ? "failure" : "error";
        fprintf(file, "<%s", tag);
        write_attribute(file, "message", test->detail);
        fputc('>', file);
        write_escaped(file, test->detail, strlen(test->detail));
        fprintf(file, "</%s>", tag);
    }
    fputs("</testcase>\n", file);
}

bool junit_write(const char *path, const TestCases *cases, Error *error) {
    FILE *file = file_create(path, error);
    if (!file)
        return false;
    int counts[VERDICT_COUNT] = {0};
    double seconds = 0;
    LIST_EACH (test, *cases) {
        counts[test->verdict]++;
        seconds += test->seconds;
    }
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"korokoro-sim\" tests=\"%d\" failures=\"%d\" errors=\"%d\" "
            "time=\"%.3f\">\n"
            "    <properties><property name=\"bullet\"",
            cases->count, counts[VERDICT_FAILED], counts[VERDICT_ERROR], seconds);
    write_attribute(file, "value", physics_version());
    fputs("/><property name=\"compiler\"", file);
    write_attribute(file, "value", report_compiler());
    fputs("/></properties>\n", file);
    LIST_EACH (test, *cases)
        write_case(file, test);
    fputs("  </testsuite>\n</testsuites>\n", file);
    return file_finish(file, path, error);
}
