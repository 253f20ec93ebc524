// The Check tab: whether the level can be won, the ladder of sizes, and a button for each remedy.
#include "editor/editor.h"

#include <ctype.h>
#include <string.h>

static const Range ANY = {-1e30, 1e30};
static const double SPARE = 1.5; // a remedy is the least that wins on paper, and people need more
static const float TIGHT_MARGIN = 1.3f, FULL_MARGIN = 4;
static const Color TIGHT = {196, 130, 20, 255}, AMPLE = {44, 130, 70, 255},
                   BLOCKED = {160, 52, 52, 255};

static double number_at(Node object, const char *key) {
    return node_number(node_get(object, key), ANY, 0);
}

// The largest of that name that the ball can take at `ball_m`, or else the first.
static const Kind *kind_named(const Editor *editor, Node name, double ball_m) {
    const Sim *sim = editor->viewer.sim;
    const Kind *found = NULL;
    LIST_EACH (index, sim->ladder) {
        const Kind *kind = &sim->level->kinds.items[*index];
        if (kind->id && strcmp(kind->id, node_text(name, "")) == 0 &&
            (!found || sticking_diameter_for(sim->rules, kind->volume_m3) <= ball_m))
            found = kind;
    }
    return found;
}

static bool button(Panel *panel, Phrase label) {
    return panels_button(panel->all, panel_row(panel, PANEL_BUTTON), label.text, false);
}

static void draw_remedies(Editor *editor, Panel *panel, Node dead_end) {
    Editing *editing = &editor->editing;
    Node remedies = node_get(dead_end, "remedies"), add = node_get(remedies, "add");
    const Kind *kind = kind_named(editor, node_get(add, "kind"), number_at(dead_end, "diameter"));
    double start_m = editing_ball_m(editing), count_on_paper = number_at(add, "count");
    double had_m3 = (sphere_volume(number_at(dead_end, "diameter")) - sphere_volume(start_m)) /
                    editor->viewer.sim->rules.growth;
    int count =
        kind ? (int)fmin(ceil(SPARE * count_on_paper + (SPARE - 1) * had_m3 / kind->volume_m3),
                         4 * count_on_paper + 50)
             : 0;
    double growth = SPARE * number_at(remedies, "growth"),
           ratio = number_at(remedies, "stick_ratio"),
           goal_m = number_at(remedies, "goal_diameter");
    goal_m = goal_m > 0 ? cbrt(pow(start_m, 3) + (pow(goal_m, 3) - pow(start_m, 3)) / SPARE) : 0;
    if (kind && button(panel, phrase("Scatter %d more %s", count, phrase_noun(kind, count).text)))
        editor_report(editor, adding_scatter_at_start(editing, kind, count));
    if (growth > 0 && button(panel, phrase("Grow faster: %s", snippet_number(growth).text)))
        editor_report(editor, editing_set(editing, "rules", "growth", snippet_number(growth).text));
    if (ratio > 0 &&
        button(panel, phrase("Let bigger things stick: %s", snippet_number(ratio).text)))
        editor_report(editor,
                      editing_set(editing, "rules", "stick_ratio", snippet_number(ratio).text));
    if (goal_m > 0 && button(panel, phrase("Lower the goal to %s", figures_length(goal_m).text)))
        editor_report(editor, editing_set(editing, "rules", "goal_diameter",
                                          form_written(editor, FORM_LENGTH, goal_m).text));
}

static Phrase sentence(const char *text) {
    Phrase said = phrase("%s.", text);
    said.text[0] = (char)toupper((unsigned char)said.text[0]);
    return said;
}

static void draw_dead_end(Editor *editor, Panel *panel, Node report) {
    Node dead_end = node_get(report, "dead_end");
    if (number_at(report, "props") == 0) {
        panel_paragraph(panel, PANEL_COLORS.white,
                        phrase("There is nothing to roll up yet. Choose Sketch, and draw a circle "
                               "on the ground."));
        return;
    }
    if (node_present(dead_end))
        panel_text(
            panel, PANEL_COLORS.white,
            phrase("The ball stops at %s.", figures_length(number_at(dead_end, "diameter")).text));
    float y = panel->y;
    if (editor->proving.is_current)
        draw_remedies(editor, panel, dead_end);
    if (panel->y == y && editor->proving.is_current && node_present(node_get(report, "advice")))
        panel_paragraph(panel, PANEL_COLORS.faint,
                        sentence(node_text(node_get(report, "advice"), "")));
}

// A click goes to each of its examples in turn.
static void draw_flaws(Editor *editor, Panel *panel, Node flaws, const char *what) {
    int count = (int)number_at(flaws, "count");
    if (count == 0 || !button(panel, phrase("%d %s: show", count, what)))
        return;
    Node groups = node_get(flaws, "groups");
    int turn = editor->shown_flaws++, group_count = SDL_max(node_count(groups), 1);
    Node examples = node_get(node_at(groups, turn % group_count), "examples");
    int prop = (int)number_at(
        node_at(examples, turn / group_count % SDL_max(node_count(examples), 1)), "prop");
    const Things *things = &editor->editing.things;
    if (!editor->proving.is_current || prop >= editor->viewer.sim->props.count)
        return;
    const Thing *thing = &things->list.items[editor->viewer.level->scenery.count + prop];
    camera_frame(editor, thing_bounds(thing));
    editor_choose_tool(editor, TOOL_SELECT);
    editing_select_only(&editor->editing, thing->item);
}

static void draw_rung(Editor *editor, Panel *panel, Node rung, double most_m) {
    double diameter_m = number_at(rung, "diameter"), margin = number_at(rung, "margin");
    const Kind *kind = kind_named(editor, node_get(rung, "kind"), 1.001 * diameter_m);
    Rect row = panel_row(panel, PANEL_ROW), bar = {row.x, row.y + 1, row.width, row.height - 2};
    bool is_reached = diameter_m <= most_m;
    canvas_panel(panel->all->canvas, bar, 4, PANEL_COLORS.raised);
    bar.width *= glm_clamp(
        (float)(is_reached ? 0.5 + 0.5 * log(margin) / log(FULL_MARGIN) : margin / 2), 0.04f, 1);
    canvas_panel(panel->all->canvas, bar, 4,
                 !is_reached             ? BLOCKED
                 : margin < TIGHT_MARGIN ? TIGHT
                                         : AMPLE);
    panels_label(panel->all, (Rect){row.x + 6, row.y, row.width - 78, row.height}, ALIGN_LEFT,
                 PANEL_COLORS.white, kind ? kind->plural : "The goal");
    panels_label(panel->all, (Rect){row.x + row.width - 70, row.y, 64, row.height}, ALIGN_RIGHT,
                 PANEL_COLORS.white, figures_length(diameter_m).text);
}

// Where there is too little room, each row is the tightest of its neighbours, and the goal stays.
static void draw_ladder(Editor *editor, Panel *panel, Node report, float bottom) {
    Node rungs = node_get(report, "rungs");
    int count = node_count(rungs),
        rows = SDL_min(count, (int)((bottom - panel->y) / PANEL_ROW) - 2);
    double most_m = number_at(report, "max_diameter");
    panel_text(panel, PANEL_COLORS.faint, phrase("It can grow to %s", figures_length(most_m).text));
    for (int row = rows - 1; row >= 0; row--) {
        Node shown = node_at(rungs, row * count / rows);
        for (int i = row * count / rows; i < (row + 1) * count / rows; i++) {
            Node rung = node_at(rungs, i);
            bool is_goal = !node_present(node_get(rung, "kind")),
                 has_goal = !node_present(node_get(shown, "kind"));
            shown = is_goal || (!has_goal && number_at(rung, "margin") < number_at(shown, "margin"))
                        ? rung
                        : shown;
        }
        draw_rung(editor, panel, shown, most_m);
    }
    panel_text(panel, PANEL_COLORS.faint,
               phrase("It starts at %s", figures_length(number_at(report, "start_diameter")).text));
}

static void draw_tuning(Editor *editor, Panel *panel) {
    Rect row = panel_row(panel, PANEL_BUTTON), left = {row.x, row.y, row.width - 64, row.height};
    bool is_tuning = editor->proving.tuner.process.id || editor->wants_tuning;
    if (panels_button(panel->all, left, is_tuning ? "Tuning… click to stop" : "Tune it to last",
                      is_tuning)) {
        subprocess_stop(&editor->proving.tuner);
        editor->wants_tuning = !is_tuning;
    }
    form_field(editor, (Rect){row.x + row.width - 60, row.y, 60, row.height},
               (FormField){"The length", FORM_TIME, 5, 3600, NULL}, &editor->wanted_s);
}

static void draw_fault(Editor *editor, Panel *panel) {
    panel_text(panel, PANEL_COLORS.bad, phrase("This cannot be built"));
    panel_paragraph(panel, PANEL_COLORS.white,
                    sentence(editing_reason(&editor->editing, &editor->editing.fault)));
    panel_paragraph(panel, PANEL_COLORS.faint,
                    phrase("The picture shows the last version that could."));
    if (button(panel, phrase("Undo the last change")))
        editing_undo(&editor->editing);
}

void check_panel_draw(Editor *editor, Panel *panel) {
    Node report = proving_report(&editor->proving);
    bool is_won = node_boolean(node_get(report, "winnable"), false),
         is_current = editor->proving.is_current;
    if (*editor->editing.fault.text) {
        draw_fault(editor, panel);
        return;
    }
    bool is_undecided = node_boolean(node_get(node_get(report, "proof"), "cut_short"), false);
    panel_text(panel,
               !is_current ? PANEL_COLORS.faint
               : is_won    ? PANEL_COLORS.good
                           : PANEL_COLORS.bad,
               phrase(!is_current    ? "Checking…"
                      : is_won       ? "It can be won"
                      : is_undecided ? "It is too large to prove"
                                     : "It cannot be won yet"));
    if (!node_present(report))
        return;
    if (!is_won)
        draw_dead_end(editor, panel, report);
    draw_flaws(editor, panel, node_get(report, "misplaced"), "afloat or overlapping");
    draw_flaws(editor, panel, node_get(report, "never_had"), "never to be had");
    if (node_present(node_get(report, "ball_fault")))
        panel_paragraph(panel, PANEL_COLORS.bad,
                        phrase("The ball has no room at its start: move it."));
    float bottom = panel->rect.y + panel->rect.height - PANEL_BUTTON - PANEL_INSET;
    if (number_at(report, "props") > 0)
        draw_ladder(editor, panel, report, bottom);
    panel->y = bottom;
    if (is_won)
        draw_tuning(editor, panel);
}
