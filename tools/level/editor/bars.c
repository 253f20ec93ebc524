// Lays out the editor's panels, and draws the bars along the top and the bottom, the list of keys
// and the questions.
#include "editor/editor.h"

static const float MARGIN = 6, BAR_HEIGHT = 38, LEFT_WIDTH = 248, RIGHT_WIDTH = 248,
                   KEY_COLUMN = 104;

static const struct {
    const char *name, *hint;
} TOOLS[TOOL_COUNT] = {
    {"Select", "Click a thing, or drag a box round several. Drag a thing to move it."},
    {"Place", "Choose a kind on the left, and click on any surface."},
    {"Sketch", "Draw a line, a circle, a rectangle, a triangle or any curve. Scribble to erase."},
    {"Build", "Drag on the ground to build a piece, or click to put a toy down."},
    {"Ground", "Hold the button down on the ground, and move about."},
    {"Path", "Draw the way that it is to go. End where you began for a loop."},
    {"Measure", "Click two points."},
    {"Note", "Click to pin a note. Players never see it."},
};

static const char *const KEYS[][2] = {
    {"right drag", "orbit"},
    {"middle drag", "slide; or with Shift"},
    {"wheel", "nearer, farther"},
    {"W A S D  Q E", "move; down, up"},
    {"R  O", "first view; above"},
    {"F", "go to the selection"},
    {"1 to 8", "the tools"},
    {"Shift click", "select more"},
    {"arrows", "nudge"},
    {"PgUp PgDn", "raise, lower"},
    {"Z  X", "turn"},
    {"-  +", "smaller, bigger"},
    {"Shift", "finer steps"},
    {"G", "snap to a grid"},
    {"Delete", "delete"},
    {"Ctrl+D", "copy"},
    {"Ctrl+Z  Ctrl+Y", "undo, redo"},
    {"Ctrl+S  Ctrl+E", "save, export"},
    {"T", "tint for the ball"},
    {"F5", "play from there"},
    {"C  H", "colliders; no panels"},
    {"Ctrl+Q", "quit"},
};

static void draw_top(Editor *editor) {
    Panels *panels = &editor->viewer.panels;
    Editing *editing = &editor->editing;
    Panel bar = panel_open(panels, (Rect){MARGIN, MARGIN, panels->size.x - 2 * MARGIN, BAR_HEIGHT});
    Rect row = panel_row(&bar, PANEL_BUTTON), tools = {row.x, row.y, 600, row.height},
         actions = {row.x + row.width - 330, row.y, 330, row.height};
    for (int i = 0; i < TOOL_COUNT; i++) {
        if (panels_button(panels, panels_part(tools, i, TOOL_COUNT), TOOLS[i].name,
                          (int)editor->tool == i))
            editor_choose_tool(editor, (EditorTool)i);
    }
    if (panels_button(panels, panels_part(actions, 0, 5), "Undo", false))
        editing_undo(editing);
    if (panels_button(panels, panels_part(actions, 1, 5), "Redo", false))
        editing_redo(editing);
    bool is_saved = editing_is_saved(editing);
    if (panels_button(panels, panels_part(actions, 2, 5),
                      is_saved && editing->file.exists ? "Saved" : "Save", !is_saved))
        keeping_save(editor, THEN_NOTHING);
    if (panels_button(panels, panels_part(actions, 3, 5), "Export", false))
        keeping_save(editor, THEN_EXPORT);
    editor->wants_trial |= panels_button(panels, panels_part(actions, 4, 5), "Play", false);
}

static void show_folder(const char *file) {
    Path address = paths_format("file://%s", *file == '/' ? "" : "/");
    for (const char *c = file; c < paths_name(file); c++)
        address = paths_format(*c == '/' || *c == ':' ? "%s%c" : "%s%%%02X", address.text,
                               (unsigned char)*c);
    SDL_OpenURL(address.text);
}

static void draw_bottom(Editor *editor) {
    Panels *panels = &editor->viewer.panels;
    Panel bar = panel_open(panels, (Rect){MARGIN, panels->size.y - MARGIN - BAR_HEIGHT,
                                          panels->size.x - 2 * MARGIN, BAR_HEIGHT});
    Rect row = panel_row(&bar, PANEL_BUTTON);
    float right = row.x + row.width;
    panels_label(panels, (Rect){right - 370, row.y, 104, row.height}, ALIGN_RIGHT,
                 PANEL_COLORS.white,
                 phrase("Ball %s", figures_length(marks_ball_m(editor)).text).text);
    editor->shows_ball |= panels_slider(panels, (Rect){right - 260, row.y, 140, row.height}, "ball",
                                        &editor->ball_share);
    editor->shows_ball ^= panels_button(panels, (Rect){right - 112, row.y, 54, row.height}, "Tint",
                                        editor->shows_ball);
    editor->snaps ^=
        panels_button(panels, (Rect){right - 54, row.y, 54, row.height}, "Snap", editor->snaps);
    panels_label(panels, (Rect){row.x, row.y, row.width - 380, row.height}, ALIGN_LEFT,
                 PANEL_COLORS.faint,
                 editor->shows_ball && panels_is_over(panels, bar.rect)
                     ? "This ball can take what is pink, and can roll to the blue dots."
                     : TOOLS[editor->tool].hint);
}

// Between the side panels.
static Rect middle_rect(const Panels *panels, float y, float widest, float height) {
    float room = panels->size.x - LEFT_WIDTH - RIGHT_WIDTH - 4 * MARGIN,
          width = fminf(room, widest);
    return (Rect){LEFT_WIDTH + 2 * MARGIN + (room - width) / 2, y, width, height};
}

static void draw_guess(Editor *editor) {
    static const char *const NAMES[STROKE_SHAPE_COUNT] = {"Row",   "Ring",    "Grid", "Pyramid",
                                                          "Trail", "Scatter", "Erase"};
    Panels *panels = &editor->viewer.panels;
    Panel bar = panel_open(panels, middle_rect(panels, BAR_HEIGHT + 2 * MARGIN, 500, BAR_HEIGHT));
    Rect row = panel_row(&bar, PANEL_BUTTON);
    for (int i = 0; i < STROKE_SHAPE_COUNT; i++) {
        if (panels_button(panels, panels_part(row, i, STROKE_SHAPE_COUNT), NAMES[i],
                          (int)editor->sketch.shape == i))
            gesture_guess_again(editor, (StrokeShape)i);
    }
}

// It lets clicks through, so that it never stands in the way of the next one.
static void draw_message(Editor *editor) {
    Panels *panels = &editor->viewer.panels;
    const char *text = editor->message.text.text;
    float width = canvas_text_width(panels->canvas, 14, text) + 2 * PANEL_INSET + 8;
    Rect rect = middle_rect(panels, 0, width, 0);
    rect.height = panel_height_for((int)ceilf(1.15f * width / rect.width - 0.15f));
    rect.y = panels->size.y - BAR_HEIGHT - 2 * MARGIN - rect.height;
    Panel panel = panel_open(panels, rect);
    panels->covered.count--;
    panel_paragraph(&panel, editor->message.is_bad ? PANEL_COLORS.bad : PANEL_COLORS.white,
                    editor->message.text);
}

static void draw_keys(Panel *panel) {
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        panels_label(panel->all,
                     panel_labelled(panel, KEY_COLUMN, PANEL_ROW, PANEL_COLORS.white, KEYS[i][0]),
                     ALIGN_LEFT, PANEL_COLORS.faint, KEYS[i][1]);
}

static void draw_right(Editor *editor, Rect rect) {
    static const char *const TABS[TAB_COUNT] = {"Check", "Rules", "Keys"};
    Panel panel = panel_open(&editor->viewer.panels, rect);
    Rect row = panel_row(&panel, PANEL_BUTTON);
    for (int i = 0; i < TAB_COUNT; i++) {
        if (panels_button(panel.all, panels_part(row, i, TAB_COUNT), TABS[i],
                          (int)editor->tab == i))
            editor->tab = (EditorTab)i;
    }
    if (editor->tab == TAB_KEYS)
        draw_keys(&panel);
    else
        (editor->tab == TAB_CHECK ? check_panel_draw : rules_panel_draw)(editor, &panel);
}

static void draw_exported(Editor *editor) {
    Panels *panels = &editor->viewer.panels;
    Panel bar =
        panel_open(panels, middle_rect(panels, 2 * BAR_HEIGHT + 3 * MARGIN, 440, BAR_HEIGHT));
    Rect row = panel_row(&bar, PANEL_BUTTON);
    panels_label(panels, (Rect){row.x, row.y, row.width - 200, row.height}, ALIGN_LEFT,
                 PANEL_COLORS.white, paths_name(editor->exported.text));
    if (panels_button(panels, (Rect){row.x + row.width - 190, row.y, 130, row.height},
                      "Show its folder", false))
        show_folder(editor->exported.text);
    if (panels_button(panels, (Rect){row.x + row.width - 56, row.y, 56, row.height}, "Close",
                      false))
        editor->exported.text[0] = '\0';
}

static void draw_question(Editor *editor) {
    Panels *panels = &editor->viewer.panels;
    bool is_of_quitting = editor->question == ASKS_TO_SAVE;
    canvas_panel(panels->canvas, (Rect){0, 0, panels->size.x, panels->size.y}, 0,
                 (Color){0, 0, 0, 120});
    panels->is_blocked = false;
    Panel panel =
        panel_open(panels, (Rect){panels->size.x / 2 - 220, panels->size.y / 2 - 60, 440, 116});
    panel_text(&panel, PANEL_COLORS.accent,
               phrase("%s", paths_name(editor->editing.file.path.text)));
    panel_paragraph(
        &panel, PANEL_COLORS.white,
        is_of_quitting
            ? phrase("Save your changes before you leave?")
            : phrase("Another program has changed this file. Which version do you want to keep?"));
    panel.y = panel.rect.y + panel.rect.height - PANEL_BUTTON - PANEL_INSET;
    Rect row = panel_row(&panel, PANEL_BUTTON);
    bool keeps = panels_button(panels, panels_part(row, 0, 3),
                               is_of_quitting ? "Save" : "Save mine over it", is_of_quitting),
         gives_up = panels_button(panels, panels_part(row, 1, 3),
                                  is_of_quitting ? "Don't save" : "Take the other", false);
    if (keeps || gives_up || panels_button(panels, panels_part(row, 2, 3), "Cancel", false))
        editor->question = ASKS_NOTHING;
    editor->overwrites = keeps && !is_of_quitting;
    if (keeps)
        keeping_save(editor, is_of_quitting ? THEN_QUIT : editor->after_saving);
    else if (gives_up && is_of_quitting)
        editor->viewer.quit = editor->discards = true;
    else if (gives_up)
        keeping_take_theirs(editor);
}

void bars_draw(Editor *editor) {
    Viewer *viewer = &editor->viewer;
    Panels *panels = &viewer->panels;
    panels->is_blocked |= editor->question != ASKS_NOTHING;
    Rect side = {MARGIN, BAR_HEIGHT + 2 * MARGIN, LEFT_WIDTH,
                 panels->size.y - 2 * BAR_HEIGHT - 4 * MARGIN};
    draw_top(editor);
    draw_bottom(editor);
    if (!viewer->hides_keys) {
        Panel left = panel_open(panels, side);
        tool_panel_draw(editor, &left);
        draw_right(editor,
                   (Rect){panels->size.x - MARGIN - RIGHT_WIDTH, side.y, RIGHT_WIDTH, side.height});
    }
    if (editor->tool == TOOL_SKETCH && editor->sketch.revision == editor->editing.revision)
        draw_guess(editor);
    if (*editor->exported.text)
        draw_exported(editor);
    if (*editor->message.text.text)
        draw_message(editor);
    canvas_flush(viewer->canvas);
    kind_palette_draw_pictures(&editor->palette, viewer->scene, viewer->canvas);
    if (editor->question)
        draw_question(editor);
}
