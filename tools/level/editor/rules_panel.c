// The Rules tab: the level's name, its ball, its goal and its mission, as a form.
#include "editor/editor.h"
#include "round/config.h"

#include <string.h>

enum { MOST_FAMILIES = 24 };

static Rect value_rect(Panel *panel, const char *label) {
    return panel_labelled(panel, EDITOR_LABEL_COLUMN, PANEL_BUTTON, PANEL_COLORS.faint, label);
}

static void set(Editor *editor, const char *section, const char *key, const char *value) {
    editor_report(editor, editing_set(&editor->editing, section, key, value));
}

// In the same edit as the next that is set.
static void set_rule_too(Editor *editor, const char *key, const char *value) {
    JsonText *json = &editor->editing.json;
    json_text_set(json, json_text_ensure(json, json_text_root(json), "rules", "{}"), key, value);
}

static Node written(Editor *editor, const char *section, const char *key) {
    Node root = editing_root(&editor->editing);
    return node_get(section ? node_get(root, section) : root, key);
}

static void draw_text(Editor *editor, Panel *panel, const char *label, const char *key,
                      const char *inherited) {
    Phrase text = phrase("%s", node_text(written(editor, NULL, key), inherited));
    const char *typed = panel->all->field.text;
    if (panels_field(panel->all, value_rect(panel, label), label, text.text, ""))
        set(editor, NULL, key, *typed ? snippet_text(typed).text : NULL);
}

// The file's own value shows at once, and a base's once it has been built.
static double value_of(Editor *editor, const char *section, const char *key, FormUnit unit,
                       double built) {
    double scale = unit == FORM_LENGTH ? editor->viewer.level->scale : 1;
    return scale * node_number(written(editor, section, key), (Range){0, 1e7}, built / scale);
}

static void draw_number(Editor *editor, Panel *panel, const char *section, const char *key,
                        FormField field, double built) {
    double value = value_of(editor, section, key, field.unit, built);
    bool has_base = node_present(written(editor, NULL, "base"));
    if (form_row(editor, panel, field, &value))
        set(editor, section, key,
            value == 0 && field.if_zero && !has_base
                ? NULL
                : form_written(editor, field.unit, value).text);
}

static void draw_goal(Editor *editor, Panel *panel) {
    const Level *level = editor->viewer.level;
    const PaletteEntry *chosen = kind_palette_chosen(&editor->palette, &editor->editing);
    const Kind *kind = level->goal_kinds.count > 0 ? &level->kinds.items[level->goal_kinds.items[0]]
                       : chosen                    ? chosen->kind
                                                   : NULL;
    Phrase of_kind = phrase("All the %s", kind ? phrase_noun(kind, 2).text : "");
    const char *const goals[] = {"A size", "Every prop", of_kind.text};
    int goal = level->rules.goal_diameter_m > 0 ? 0
               : level->goal_kinds.count == 0   ? 1
                                                : 2,
        old = goal;
    if (panels_menu(panel->all, value_rect(panel, "Goal"), "Goal", goals, kind ? 3 : 2, &goal) &&
        goal != old) {
        set_rule_too(editor, goal == 0 ? "goal_kinds" : "goal_diameter", NULL);
        if (goal == 0)
            set(editor, "rules", "goal_diameter",
                form_written(editor, FORM_LENGTH, 2 * level->ball.diameter_m).text);
        else
            set(editor, "rules", "goal_kinds",
                snippet("[%.1100s]", goal == 2 && kind ? snippet_text(kind->id).text : "").text);
    }
    if (old == 0)
        draw_number(editor, panel, "rules", "goal_diameter",
                    (FormField){"Goal's size", FORM_LENGTH, 0.005, 100000, NULL},
                    level->rules.goal_diameter_m);
}

// Of the shipped families, those that the level has props of.
typedef struct {
    const Sim *sim;
    Phrase names[MOST_FAMILIES];
    const char *labels[MOST_FAMILIES];
    int count;
} PresentFamilies;

static bool add_if_present(Node family, void *context) {
    PresentFamilies *present = context;
    bool is_present = false;
    NODE_EACH (id, family) {
        LIST_EACH (index, present->sim->ladder) {
            const char *placed = present->sim->level->kinds.items[*index].id;
            is_present |= placed && strcmp(placed, node_text(id, "")) == 0;
        }
    }
    present->names[present->count] = phrase("%s", family.key);
    present->labels[present->count] = present->names[present->count].text;
    present->count += is_present;
    return present->count < MOST_FAMILIES;
}

static void set_mission(Editor *editor, MissionType type, const char *family) {
    const Level *level = editor->viewer.level;
    if (type == MISSION_AVOID && !family) {
        editor_say(editor, true,
                   phrase("Place something to avoid first, such as animals or breakables"));
        return;
    }
    Snippet mission = snippet("{ \"type\": \"%s\"", type ? mission_name(type) : "");
    if (family)
        snippet_add(&mission, ", \"family\": %s", snippet_text(family).text);
    snippet_add(&mission, " }");
    if (type && level->rules.seconds == 0)
        set_rule_too(editor, "seconds", snippet("%d", ROUND_USUAL_SECONDS).text);
    if (type == MISSION_EXACT && level->rules.goal_diameter_m == 0) {
        set_rule_too(editor, "goal_kinds", NULL);
        set_rule_too(editor, "goal_diameter",
                     form_written(editor, FORM_LENGTH, 2 * level->ball.diameter_m).text);
    }
    set_rule_too(editor, "stars", NULL); // they were scores of another mission
    set(editor, "rules", "mission", type ? mission.text : NULL);
}

static void draw_mission_number(Editor *editor, Panel *panel, const char *key, FormField field,
                                double value) {
    JsonText *json = &editor->editing.json;
    if (!node_present(written(editor, "rules", "mission")) ||
        !form_row(editor, panel, field, &value))
        return;
    int mission =
        json_text_member(json, json_text_member(json, json_text_root(json), "rules"), "mission");
    json_text_set(json, mission, key, form_written(editor, field.unit, value).text);
    editor_report(editor, editing_commit(&editor->editing, false));
}

static void draw_mission(Editor *editor, Panel *panel) {
    static const char *const TYPES[] = {"None",
                                        "As big as you can",
                                        "Race to the goal",
                                        "Most of a family",
                                        "Biggest of a family",
                                        "An exact size",
                                        "Few pickups",
                                        "Avoid a family"};
    const Mission *mission = &editor->viewer.level->mission;
    PresentFamilies present = {.sim = editor->viewer.sim};
    node_each_member(node_get(node_root(&editor->palette.families), "families"), add_if_present,
                     &present);
    int type = (int)mission->type, family = -1;
    for (int i = 0; i < present.count; i++)
        family = mission->family && strcmp(mission->family, present.labels[i]) == 0 ? i : family;
    bool is_changed = panels_menu(panel->all, value_rect(panel, "Mission"), "Mission", TYPES,
                                  COUNT_OF(TYPES), &type);
    bool has_family = type == MISSION_MOST || type == MISSION_BIGGEST || type == MISSION_AVOID;
    if (has_family && present.count > 0)
        is_changed |= panels_menu(panel->all, value_rect(panel, "Family"), "Family", present.labels,
                                  present.count, &family);
    if (is_changed)
        set_mission(editor, (MissionType)type,
                    has_family && present.count > 0 ? present.labels[SDL_max(family, 0)] : NULL);
    if (mission->type == MISSION_MOST)
        draw_mission_number(editor, panel, "count",
                            (FormField){"Pass mark", FORM_COUNT, 1, 1000000, NULL}, mission->count);
    else if (mission->type == MISSION_FEW)
        draw_mission_number(editor, panel, "pickups",
                            (FormField){"Pickups", FORM_COUNT, 1, 1000000, NULL}, mission->count);
    else if (mission->type == MISSION_EXACT)
        draw_mission_number(editor, panel, "within",
                            (FormField){"Share off", FORM_NUMBER, 0.001, 0.9, NULL},
                            mission->within);
}

static void draw_choice(Editor *editor, Panel *panel, const char *label, const char *key,
                        const char *const *choices, int count, int chosen) {
    for (int i = 0; i < count; i++)
        chosen =
            SDL_strcasecmp(node_text(written(editor, NULL, key), ""), choices[i]) == 0 ? i : chosen;
    if (panels_menu(panel->all, value_rect(panel, label), label, choices, count, &chosen))
        set(editor, NULL, key, snippet_text(choices[chosen]).text);
}

void rules_panel_draw(Editor *editor, Panel *panel) {
    static const char *const TIMES[] = {"dawn", "morning", "noon", "evening", "dusk", "night"};
    static const char *const TUNES[TUNE_COUNT] = {"desk", "room", "garden", "town", "shrine"};
    const Level *level = editor->viewer.level;
    draw_text(editor, panel, "Name", "name", level->name);
    draw_text(editor, panel, "Author", "author", "");
    draw_number(editor, panel, "ball", "diameter",
                (FormField){"Ball", FORM_LENGTH, 0.005, 1000, NULL}, level->ball.diameter_m);
    draw_goal(editor, panel);
    draw_number(editor, panel, "rules", "growth",
                (FormField){"Growth", FORM_NUMBER, 0, 10000, NULL}, level->rules.growth);
    draw_number(editor, panel, "rules", "stick_ratio",
                (FormField){"Stick ratio", FORM_NUMBER, 0.0001, 10, NULL},
                level->rules.stick_ratio);
    draw_number(editor, panel, "rules", "seconds",
                (FormField){"Clock", FORM_TIME, 1, 86400, "none"}, level->rules.seconds);
    bool keeps_rolling =
        node_boolean(written(editor, "rules", "keep_rolling"), level->rules.keep_rolling);
    if (level->rules.seconds > 0 && panels_button(panel->all, value_rect(panel, "At the goal"),
                                                  keeps_rolling ? "Keep rolling" : "Stop", false))
        set(editor, "rules", "keep_rolling", keeps_rolling ? "false" : "true");
    draw_mission(editor, panel);
    draw_choice(editor, panel, "Time of day", "time_of_day", TIMES, COUNT_OF(TIMES), 1);
    draw_choice(editor, panel, "Music", "tune", TUNES, COUNT_OF(TUNES), level->mood.tune);
    if (panels_button(panel->all, value_rect(panel, "Its picture"), "Use this view", false)) {
        LengthStyle style = editing_style(&editor->editing);
        const Lens *lens = &editor->viewer.lens;
        set(editor, NULL, "picture",
            snippet("{ \"from\": %.100s, \"toward\": %.100s }",
                    snippet_point(style, lens_eye(lens)).text,
                    snippet_point(style, lens->focus).text)
                .text);
        editor_say(editor, false, phrase("The game's menu will show the level from here"));
    }
}
