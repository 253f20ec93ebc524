#include "edit/snippet.h"

#include "core/json/builder.h"
#include "core/text.h"

#include <stdarg.h>
#include <string.h>

enum { LONGEST_TEXT = 1000 };

Snippet snippet(const char *format, ...) {
    Snippet made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

void snippet_add(Snippet *whole, const char *format, ...) {
    size_t length = strlen(whole->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole->text + length, sizeof whole->text - length, format, arguments);
    va_end(arguments);
}

Snippet snippet_text(const char *text) {
    char cut[LONGEST_TEXT + 1];
    text_copy(cut, sizeof cut, text);
    Document document;
    draft_open(&document, "", &(Error){""});
    draft_text(node_get(node_root(&document), "text"), cut);
    Snippet quoted = snippet("%s", node_json(node_get(node_root(&document), "text")));
    document_close(&document);
    return quoted;
}

// Adding zero turns -0 into 0.
static Snippet rounded(double value, double step) {
    return snippet("%.10g", round(value / step) * step + 0.0);
}

Snippet snippet_number(double value) {
    return rounded(value, value == 0 ? 1 : pow(10, floor(log10(fabs(value))) - 3));
}

Snippet snippet_degrees(float radians) {
    return rounded(remainder(glm_deg(radians), 360), 0.1);
}

Snippet snippet_length(LengthStyle style, double metres) {
    return rounded(metres / style.scale, pow(10, floor(log10(style.step_m / style.scale) + 1e-6)));
}

Snippet snippet_point(LengthStyle style, vec3s point) {
    return snippet("[%.30s, %.30s, %.30s]", snippet_length(style, point.x).text,
                   snippet_length(style, point.y).text, snippet_length(style, point.z).text);
}

Snippet snippet_xz(LengthStyle style, vec2s point) {
    return snippet("[%.30s, %.30s]", snippet_length(style, point.x).text,
                   snippet_length(style, point.y).text);
}

Snippet snippet_xz_list(LengthStyle style, const vec2s *points, int count) {
    Snippet list = snippet("[");
    for (int i = 0; i < count; i++)
        snippet_add(&list, "%s%s", i ? ", " : "", snippet_xz(style, points[i]).text);
    snippet_add(&list, "]");
    return list;
}
