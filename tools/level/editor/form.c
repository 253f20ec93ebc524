// Fields for numbers, lengths and times, as people type them.
#include "editor/editor.h"

#include <string.h>

static const struct {
    FormUnit unit;
    const char *name;
    double size;
} UNITS[] = {{FORM_LENGTH, "mm", 0.001}, {FORM_LENGTH, "cm", 0.01}, {FORM_LENGTH, "m", 1},
             {FORM_LENGTH, "km", 1000},  {FORM_TIME, "s", 1},       {FORM_TIME, "min", 60}};

static Phrase shown(FormUnit unit, double value) {
    long seconds = lround(value);
    return unit == FORM_LENGTH ? phrase_length(value)
           : unit == FORM_TIME ? phrase("%ld:%02ld", seconds / 60, seconds % 60)
                               : phrase("%s", snippet_number(value).text);
}

static double size_of_unit(FormUnit unit, const char *name) {
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].unit == unit && SDL_strcasecmp(UNITS[i].name, name) == 0)
            return UNITS[i].size;
    }
    return NAN;
}

// A length with no unit is in the one that was shown. NAN for anything else.
static double parse(FormUnit unit, const char *typed, Phrase old) {
    Phrase text = {""};
    for (char *to = text.text; *typed; typed++) {
        if (*typed != ' ')
            *to++ = *typed == ',' ? '.' : *typed;
    }
    char *end;
    double value = strtod(text.text, &end);
    if (end == text.text)
        return NAN;
    if (unit == FORM_TIME && *end == ':') {
        value = 60 * value + strtod(end + 1, &end);
        return *end ? NAN : value;
    }
    const char *old_unit = strchr(old.text, ' ');
    return *end                              ? value * size_of_unit(unit, end)
           : unit == FORM_LENGTH && old_unit ? value * size_of_unit(unit, old_unit + 1)
           : unit == FORM_COUNT              ? round(value)
                                             : value;
}

bool form_field(Editor *editor, Rect rect, FormField field, double *value) {
    Panels *panels = &editor->viewer.panels;
    Phrase old = *value == 0 && field.if_zero ? (Phrase){""} : shown(field.unit, *value);
    if (!panels_field(panels, rect, field.label, old.text, field.if_zero ? field.if_zero : ""))
        return false;
    double typed = *panels->field.text ? parse(field.unit, panels->field.text, old) : 0;
    if ((typed >= field.least && typed <= field.most) || (typed == 0 && field.if_zero)) {
        *value = typed;
        return true;
    }
    editor_say(editor, true,
               phrase("%s: give %s to %s, not \"%s\"", field.label,
                      shown(field.unit, field.least).text, shown(field.unit, field.most).text,
                      panels->field.text));
    return false;
}

bool form_row(Editor *editor, Panel *panel, FormField field, double *value) {
    return form_field(
        editor,
        panel_labelled(panel, EDITOR_LABEL_COLUMN, PANEL_BUTTON, PANEL_COLORS.faint, field.label),
        field, value);
}

Snippet form_written(const Editor *editor, FormUnit unit, double value) {
    return unit == FORM_LENGTH  ? snippet_length(editing_style(&editor->editing), value)
           : unit == FORM_COUNT ? snippet("%.0f", value)
                                : snippet_number(value);
}
