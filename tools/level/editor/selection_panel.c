// The left panel of the Select tool: what is selected, and its numbers.
#include "editor/editor.h"

#include <string.h>

// Each is shown where the entry has it.
static const struct {
    const char *section, *key;
    int index; // within a list of numbers, or -1
    FormField field;
} NUMBERS[] = {
    {"row", "count", -1, {"How many", FORM_COUNT, 1, 10000, NULL}},
    {"ring", "count", -1, {"How many", FORM_COUNT, 1, 10000, NULL}},
    {"curve", "count", -1, {"How many", FORM_COUNT, 1, 10000, NULL}},
    {NULL, "count", -1, {"How many", FORM_COUNT, 1, 100000, NULL}},
    {"ring", "radius", -1, {"Radius", FORM_LENGTH, 0.001, 10000, NULL}},
    {"grid", "count", 0, {"Across", FORM_COUNT, 1, 200, NULL}},
    {"grid", "count", 2, {"Along", FORM_COUNT, 1, 200, NULL}},
    {"pyramid", "layers", -1, {"Layers", FORM_COUNT, 1, 30, NULL}},
    {NULL, "box", 0, {"Width", FORM_LENGTH, 0.001, 100000, NULL}},
    {NULL, "box", 1, {"Height", FORM_LENGTH, 0.001, 100000, NULL}},
    {NULL, "box", 2, {"Length", FORM_LENGTH, 0.001, 100000, NULL}},
    {NULL, "speed", -1, {"Each second", FORM_LENGTH, 0.001, 1000, NULL}},
    {NULL, "opens_at", -1, {"Opens at", FORM_LENGTH, 0.005, 1000, NULL}},
    {NULL, "friction", -1, {"Friction", FORM_NUMBER, 0, 10, NULL}},
    {NULL, "bounce", -1, {"Bounce", FORM_NUMBER, 0, 1, NULL}},
    {NULL, "bumper", -1, {"Throw", FORM_NUMBER, 0, 10, NULL}},
};

static Phrase describe(Editor *editor, Item item, int count) {
    Editing *editing = &editor->editing;
    const Thing *thing = editing_thing_of(editing, item);
    if (item.list >= SOURCE_PATHS)
        return phrase(item.list == SOURCE_BALL    ? "The ball's start"
                      : item.list == SOURCE_PATHS ? "A path"
                                                  : "A note");
    if (!thing)
        return phrase("Being built…");
    bool is_own = item.list != SOURCE_BASE && item.list != SOURCE_CHANGES;
    if (item.list == SOURCE_LEVELS ||
        (is_own && node_present(node_get(editing_node(editing, item), "group"))))
        return phrase("A group of %d things", count);
    const Kind *kind = thing_kind(thing);
    if (!kind->id)
        return phrase("A piece of scenery");
    return count > 1 ? phrase("%d %s%s", count, phrase_noun(kind, count).text,
                              thing->scatter >= 0 ? ", scattered" : "")
                     : phrase("%s", kind->name);
}

static void set_number(Editor *editor, Item item, int which, double old, double value) {
    Editing *editing = &editor->editing;
    JsonText *json = &editing->json;
    int entry = editing_entry(editing, item),
        object =
            NUMBERS[which].section ? json_text_member(json, entry, NUMBERS[which].section) : entry;
    int place = json_text_member(json, object, NUMBERS[which].key);
    place = NUMBERS[which].index < 0 ? place : json_text_item(json, place, NUMBERS[which].index);
    json_text_replace(json, place, form_written(editor, NUMBERS[which].field.unit, value).text);
    // A box is placed by its middle, and is to stay on its foot.
    if (strcmp(NUMBERS[which].field.label, "Height") == 0) {
        vec3s at = editing_point(editing, node_get(editing_node(editing, item), "at"));
        json_text_set(
            json, entry, "at",
            snippet_point(editing_style(editing), v3_along(at, V3_UP, (float)(value - old) / 2))
                .text);
    }
    editor_report(editor, editing_commit(editing, false));
}

static void draw_numbers(Editor *editor, Panel *panel, Item item) {
    Editing *editing = &editor->editing;
    for (int i = 0; i < COUNT_OF(NUMBERS); i++) {
        Node entry = editing_node(editing, item);
        Node number = node_get(NUMBERS[i].section ? node_get(entry, NUMBERS[i].section) : entry,
                               NUMBERS[i].key);
        number = NUMBERS[i].index < 0 ? number : node_at(number, NUMBERS[i].index);
        if (!node_is_number(number))
            continue;
        double old = node_number(number, FIELD_POSITION, 0) *
                     (NUMBERS[i].field.unit == FORM_LENGTH ? editor->viewer.level->scale : 1),
               value = old;
        if (form_row(editor, panel, NUMBERS[i].field, &value))
            set_number(editor, item, i, old, value);
    }
}

static void draw_one(Editor *editor, Panel *panel, Item item) {
    Editing *editing = &editor->editing;
    const Thing *thing = editing_thing_of(editing, item);
    if (thing && thing->is_prop && thing_kind(thing)->id)
        panel_text(panel, PANEL_COLORS.faint,
                   phrase("Sticks to a ball of %s",
                          figures_length(sticking_diameter_for(editor->viewer.sim->rules,
                                                               thing_kind(thing)->volume_m3 *
                                                                   pow(thing->scale, 3)))
                              .text));
    if (item.list == SOURCE_BASE || item.list == SOURCE_CHANGES) {
        panel_text(panel, PANEL_COLORS.faint, phrase("From the level that this is based on"));
    } else if (item.list == SOURCE_NOTES) {
        Phrase text = phrase("%s", node_text(node_get(editing_node(editing, item), "text"), ""));
        if (panels_field(panel->all, panel_row(panel, PANEL_BUTTON), "Note", text.text, "Its text"))
            editor_report(editor, changing_set(editing, NULL, "text",
                                               snippet_text(panel->all->field.text).text));
    } else if (item.list != SOURCE_BALL) {
        draw_numbers(editor, panel, item);
    }
}

static void draw_actions(Editor *editor, Panel *panel) {
    static const struct {
        const char *label;
        float degrees, factor;
    } MOTIONS[] = {
        {"Turn left", 15, 1}, {"Turn right", -15, 1}, {"Smaller", 0, 0.8f}, {"Bigger", 0, 1.25f}};
    Editing *editing = &editor->editing;
    Rect row = {0};
    SourceList only =
        editing->selection.count == 1 ? editing->selection.items[0].list : SOURCE_COUNT;
    for (int i = 0; i < COUNT_OF(MOTIONS) && only != SOURCE_NOTES; i++) {
        row = i % 2 ? row : panel_row(panel, PANEL_BUTTON);
        if (!panels_button(panel->all, panels_part(row, i % 2, 2), MOTIONS[i].label, false))
            continue;
        if (MOTIONS[i].factor == 1)
            editor_turn(editor, MOTIONS[i].degrees);
        else
            editor_scale(editor, MOTIONS[i].factor);
    }
    row = panel_row(panel, PANEL_BUTTON);
    if (only != SOURCE_BALL && panels_button(panel->all, panels_part(row, 0, 2), "Delete", false))
        editor_report(editor, changing_delete(editing));
    if ((only < SOURCE_PATHS || only == SOURCE_COUNT) &&
        panels_button(panel->all, panels_part(row, 1, 2), "Copy", false))
        editor_report(editor, changing_copy(editing));
    if (editing->selection.count == 1 &&
        changing_can_break_apart(editing, editing->selection.items[0]) &&
        panels_button(panel->all, panel_row(panel, PANEL_BUTTON), "Break into single things",
                      false))
        editor_report(editor, changing_break_apart(editing));
}

void selection_panel_draw(Editor *editor, Panel *panel) {
    Editing *editing = &editor->editing;
    if (editing->selection.count == 0) {
        panel_text(panel, PANEL_COLORS.accent, phrase("%s", editor->viewer.level->name));
        panel_text(panel, PANEL_COLORS.faint, phrase("%d props", editor->viewer.sim->props.count));
        panel_paragraph(panel, PANEL_COLORS.faint,
                        phrase("Nothing is selected. Drag with the right button to look round, and "
                               "use the wheel to come nearer."));
        return;
    }
    int count = 0;
    LIST_EACH (thing, editing->things.list)
        count += thing->is_selected;
    Item first = editing->selection.items[0];
    panel_text(panel, PANEL_COLORS.accent,
               editing->selection.count == 1 ? describe(editor, first, count)
                                             : phrase("%d things", count));
    if (editing->selection.count == 1)
        draw_one(editor, panel, first);
    if (editing->selection.count == 0)
        return;
    panel_row(panel, 6);
    draw_actions(editor, panel);
    panel_row(panel, 6);
    const char *color = count > 0 ? tool_panel_colors(editor, panel, NULL) : NULL;
    if (color)
        editor_report(editor, changing_recolour(editing, color));
}
