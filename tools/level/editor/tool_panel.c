// The left panel: what the tool in hand can be set to.
#include "editor/editor.h"

#include <string.h>

enum { COLORS_A_ROW = 9 };
static const float SWATCH = 22, LEAST_BRUSH_D = 1, MOST_BRUSH_D = 60;

typedef struct {
    const Palette *palette;
    Panel *panel;
    const char *chosen, *clicked;
    Rect row;
    int count;
} Swatches;

static bool draw_swatch(Node color, void *context) {
    Swatches *swatches = context;
    Panels *panels = swatches->panel->all;
    int column = swatches->count++ % COLORS_A_ROW;
    swatches->row = column ? swatches->row : panel_row(swatches->panel, SWATCH);
    Rect swatch = panels_part(swatches->row, column, COLORS_A_ROW);
    if ((swatches->chosen && strcmp(swatches->chosen, color.key) == 0) ||
        panels_is_over(panels, swatch))
        canvas_panel(panels->canvas,
                     (Rect){swatch.x - 2, swatch.y - 2, swatch.width + 4, swatch.height + 4}, 7,
                     PANEL_COLORS.white);
    canvas_panel(panels->canvas, swatch, 5, palette_read(swatches->palette, color, (Color){0}));
    swatches->clicked = panels_click(panels, swatch) ? color.key : swatches->clicked;
    return true;
}

const char *tool_panel_colors(Editor *editor, Panel *panel, const char *chosen) {
    Palette *palette = &editor->editing.palette;
    Swatches swatches = {palette, panel, .chosen = chosen};
    node_each_member(node_get(node_root(&palette->document), "colors"), draw_swatch, &swatches);
    return swatches.clicked;
}

static void draw_chosen_kind(Editor *editor, Panel *panel) {
    ChosenKind *chosen = &editor->palette.chosen;
    const PaletteEntry *entry = kind_palette_chosen(&editor->palette, &editor->editing);
    panel_text(panel, PANEL_COLORS.accent,
               entry ? phrase("%s, %s", entry->kind->name,
                              figures_length(glms_vec3_max(chosen->size_m)).text)
                     : phrase("Choose a kind"));
    Rect row = panel_row(panel, PANEL_BUTTON);
    int parts = editor->tool == TOOL_PATH ? 2 : 3;
    if (panels_button(panel->all, panels_part(row, 0, parts), "Smaller", chosen->scale < 0.99f))
        editor_scale(editor, 0.8f);
    if (panels_button(panel->all, panels_part(row, 1, parts), "Bigger", chosen->scale > 1.01f))
        editor_scale(editor, 1.25f);
    double count = editor->follower_count;
    if (editor->tool != TOOL_PATH)
        chosen->is_scenery ^=
            panels_button(panel->all, panels_part(row, 2, 3), "Scenery", chosen->is_scenery);
    else if (form_row(editor, panel, (FormField){"How many", FORM_COUNT, 1, 50, NULL}, &count))
        editor->follower_count = (int)count;
    kind_palette_draw(&editor->palette, &editor->editing, panel, marks_ball_m(editor));
}

static void draw_path(Editor *editor, Panel *panel) {
    Rect row = panel_row(panel, PANEL_BUTTON);
    for (int i = 0; i < 2; i++) {
        if (panels_button(panel->all, panels_part(row, i, 2), i ? "A toy train" : "A kind",
                          editor->lays_train == i))
            editor->lays_train = i;
    }
    if (editor->lays_train)
        panel_paragraph(
            panel, PANEL_COLORS.faint,
            phrase("An engine and three wagons, which knock aside a ball that cannot take them."));
    else
        draw_chosen_kind(editor, panel);
}

static void draw_pieces(Editor *editor, Panel *panel) {
    PiecePlan *piece = &editor->piece;
    Rect row = {0};
    for (int i = 0; i < PIECE_COUNT; i++) {
        if (i == PIECE_FLOOR || i == PIECE_BUMPER)
            panel_text(panel, PANEL_COLORS.faint,
                       phrase(i ? "Toys: click, or drag to aim" : "Pieces: drag"));
        row = i % 2 ? row : panel_row(panel, PANEL_BUTTON);
        if (panels_button(panel->all, panels_part(row, i % 2, 2), pieces_name((PieceType)i),
                          (int)piece->type == i))
            piece->type = (PieceType)i;
    }
    panel_row(panel, 8);
    double height_m = piece->height_m;
    bool has_height =
        (piece->type >= PIECE_WALL && piece->type <= PIECE_BLOCK) || piece->type == PIECE_LIFT;
    if (has_height &&
        form_row(editor, panel, (FormField){"Height", FORM_LENGTH, 0.001, 1000, NULL}, &height_m))
        piece->height_m = (float)height_m;
    const char *color =
        piece->type <= PIECE_BLOCK ? tool_panel_colors(editor, panel, piece->color) : NULL;
    piece->color = color ? color : piece->color;
    if (piece->type == PIECE_RAMP)
        panel_paragraph(
            panel, PANEL_COLORS.faint,
            phrase("Drag from its foot to its top. End on something higher, and it meets that."));
}

static void draw_brush(Editor *editor, Panel *panel) {
    static const char *const NAMES[BRUSH_COUNT] = {"Raise", "Lower", "Smooth"};
    BrushStroke *brush = &editor->brush;
    Rect row = panel_row(panel, PANEL_BUTTON);
    for (int i = 0; i < BRUSH_COUNT; i++) {
        if (panels_button(panel->all, panels_part(row, i, BRUSH_COUNT), NAMES[i],
                          (int)brush->mode == i))
            brush->mode = (BrushMode)i;
    }
    float least_m = fmaxf(LEAST_BRUSH_D * editing_ball_m(&editor->editing),
                          sculpting_least_radius_m(&editor->editing));
    float range = MOST_BRUSH_D / LEAST_BRUSH_D;
    brush->radius_m = glm_clamp(brush->radius_m, least_m, range * least_m);
    float share = logf(brush->radius_m / least_m) / logf(range);
    panel_text(panel, PANEL_COLORS.white,
               phrase("The brush is %s across", figures_length(2 * brush->radius_m).text));
    if (panels_slider(panel->all, panel_row(panel, PANEL_BUTTON), "brush", &share))
        brush->radius_m = least_m * powf(range, share);
    panel_paragraph(
        panel, PANEL_COLORS.faint,
        phrase(
            "The longer you hold it, the higher the hill. What stands on the ground goes with it. "
            "Brown slopes are steep, and may be too much for the ball."));
    if (sculpting_least_radius_m(&editor->editing) == 0)
        panel_paragraph(panel, PANEL_COLORS.faint,
                        phrase("This level has a floor and no terrain, so hills rise through it, "
                               "and it cannot be dug."));
}

void tool_panel_draw(Editor *editor, Panel *panel) {
    if (editor->tool == TOOL_PLACE || editor->tool == TOOL_SKETCH)
        draw_chosen_kind(editor, panel);
    else if (editor->tool == TOOL_PATH)
        draw_path(editor, panel);
    else if (editor->tool == TOOL_BUILD)
        draw_pieces(editor, panel);
    else if (editor->tool == TOOL_GROUND)
        draw_brush(editor, panel);
    else if (editor->tool == TOOL_MEASURE)
        viewer_draw_ruler(&editor->viewer, panel);
    else
        selection_panel_draw(editor, panel);
}
