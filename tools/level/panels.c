#include "panels.h"

#include "core/text.h"
#include "offscreen_canvas.h"

#include <string.h>

static const vec2s LAYOUT = {{1000, 640}};
static const float TEXT_SIZE = 15, GAP = 4, CORNER = 6, CHOICE_WIDTH = 150;
enum { CHOICES_A_COLUMN = 14, MOST_SHRINKING = 3 };

const struct PanelColors PANEL_COLORS = {.backing = {28, 30, 42, 232},
                                         .raised = {58, 62, 82, 255},
                                         .hovered = {82, 88, 114, 255},
                                         .faint = {180, 184, 200, 255},
                                         .white = {255, 255, 255, 255},
                                         .accent = {255, 214, 56, 255},
                                         .good = {110, 220, 120, 255},
                                         .bad = {255, 128, 118, 255}};
static const Color DARK = {18, 19, 28, 255};

static bool is_named(const char *held, const char *name) {
    return held && strcmp(held, name) == 0;
}

static bool holds(Rect rect, vec2s at) {
    return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y &&
           at.y < rect.y + rect.height;
}

static bool menu_is_open(const Panels *panels) {
    return panels->menu.name && !panels->menu.is_answered;
}

void panels_begin(Panels *panels, int width_px, int height_px) {
    panels->size = canvas_begin(panels->canvas, width_px, height_px, LAYOUT);
    panels->covered.count = 0;
    panels->field.is_seen = false;
    panels->is_blocked = menu_is_open(panels);
    panels->slider = panels->is_held ? panels->slider : NULL;
}

static void draw_menu(Panels *panels) {
    int count = panels->menu.count, columns = 1 + (count - 1) / CHOICES_A_COLUMN,
        rows = 1 + (count - 1) / columns;
    Rect below = panels->menu.below;
    float width = columns > 1 ? CHOICE_WIDTH : fmaxf(below.width, CHOICE_WIDTH);
    Rect rect = {0, 0, (float)columns * width + 2 * GAP, (float)rows * PANEL_BUTTON + 2 * GAP};
    rect.x = fminf(below.x, panels->size.x - rect.width - GAP);
    rect.y = fminf(below.y + below.height, panels->size.y - rect.height - GAP);
    canvas_panel(panels->canvas, rect, CORNER, DARK);
    bool was_clicked = panels->is_clicked;
    panels->is_blocked = false;
    for (int i = 0; i < count; i++) {
        int column = i / rows;
        Rect cell = {rect.x + GAP + (float)column * width + 1,
                     rect.y + GAP + (float)(i % rows) * PANEL_BUTTON + 1, width - 2,
                     PANEL_BUTTON - 2};
        if (panels_button(panels, cell, panels->menu.labels[i], i == panels->menu.chosen)) {
            panels->menu.chosen = i;
            panels->menu.is_answered = true;
        }
    }
    if (was_clicked && !panels->menu.is_answered)
        panels->menu.name = NULL;
}

static void leave_field(Panels *panels) {
    panels->field.name = NULL;
    panels->field.is_finished = panels->field.is_left = false;
    SDL_StopTextInput();
}

void panels_finish(Panels *panels) {
    canvas_flush(panels->canvas);
    if (menu_is_open(panels)) {
        draw_menu(panels);
    } else {
        panels->menu.name = NULL;
        panels->menu.is_answered = false;
    }
    canvas_flush(panels->canvas);
    if (panels->field.name && !panels->field.is_seen)
        leave_field(panels);
    panels->is_clicked = false;
    panels->wheel = 0;
}

void panels_destroy(Panels *panels) {
    LIST_FREE(panels->covered);
}

bool panels_have_pointer(const Panels *panels) {
    bool has_it = menu_is_open(panels) || panels->slider;
    LIST_EACH (rect, panels->covered)
        has_it |= holds(*rect, panels->pointer);
    return has_it;
}

void panels_focus(Panels *panels, const char *name, const char *text) {
    panels->field.name = name;
    panels->field.replaces = panels->field.is_seen = true;
    text_copy(panels->field.text, sizeof panels->field.text, text);
    SDL_StartTextInput();
}

static void type_text(Panels *panels, const char *typed) {
    char *text = panels->field.text;
    size_t kept = panels->field.replaces ? 0 : strlen(text);
    text_copy(text + kept, sizeof panels->field.text - kept, typed);
    text[kept + strcspn(text + kept, "\r\n")] = '\0';
    text[text_utf8_size(text)] = '\0';
    panels->field.replaces = false;
}

bool panels_type(Panels *panels, const SDL_Event *event) {
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (menu_is_open(panels) && key == SDLK_ESCAPE) {
        panels->menu.name = NULL;
        return true;
    }
    if (!panels->field.name || (event->type != SDL_TEXTINPUT && event->type != SDL_KEYDOWN))
        return false;
    char *text = panels->field.text;
    if (event->type == SDL_TEXTINPUT) {
        type_text(panels, event->text.text);
    } else if (key == SDLK_BACKSPACE || key == SDLK_DELETE) {
        text[panels->field.replaces || !*text ? 0 : text_fitting_size(text, strlen(text) - 1)] =
            '\0';
    } else if (key == SDLK_v && event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) {
        char *pasted = SDL_GetClipboardText();
        type_text(panels, pasted);
        SDL_free(pasted);
    } else if (key == SDLK_ESCAPE) {
        leave_field(panels);
    }
    panels->field.replaces &= key != SDLK_RIGHT && key != SDLK_END;
    panels->field.is_finished |= key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_TAB;
    return true;
}

Panel panel_open(Panels *panels, Rect rect) {
    canvas_panel(panels->canvas, rect, 10, PANEL_COLORS.backing);
    LIST_PUSH(panels->covered, rect);
    return (Panel){panels, rect, rect.y + PANEL_INSET / 2.0f};
}

float panel_height_for(int rows) {
    return (float)(rows * PANEL_ROW + PANEL_INSET);
}

Rect panel_row(Panel *panel, float height) {
    Rect row = {panel->rect.x + PANEL_INSET, panel->y, panel->rect.width - 2 * PANEL_INSET, height};
    panel->y += height + (height > PANEL_ROW ? GAP : 0);
    return row;
}

void panels_label(Panels *panels, Rect rect, Align align, Color color, const char *text) {
    vec2s at = {{rect.x + rect.width * (float)align / 2, rect.y + rect.height / 2}};
    // A little too long is made smaller, and more is cut.
    TextStyle style = {fminf(TEXT_SIZE, rect.height - 2), color, align, rect.width};
    for (int step = 0;
         step < MOST_SHRINKING && canvas_text_width(panels->canvas, style.size, text) > rect.width;
         step++)
        style.size *= 0.93f;
    offscreen_canvas_text(&(OffscreenCanvas){.canvas = panels->canvas}, at, style,
                          phrase("%s", text));
}

void panel_text(Panel *panel, Color color, Phrase text) {
    panels_label(panel->all, panel_row(panel, PANEL_ROW), ALIGN_LEFT, color, text.text);
}

void panel_paragraph(Panel *panel, Color color, Phrase text) {
    Rect row = panel_row(panel, 0);
    float next_y =
        offscreen_canvas_paragraph(&(OffscreenCanvas){.canvas = panel->all->canvas},
                                   (vec2s){{row.x, row.y + PANEL_ROW / 2.0f}},
                                   (TextStyle){TEXT_SIZE - 1, color, ALIGN_LEFT, row.width}, text);
    panel->y = next_y - PANEL_ROW / 2.0f + GAP;
}

Rect panel_labelled(Panel *panel, float column, float height, Color color, const char *label) {
    Rect row = panel_row(panel, height);
    panels_label(panel->all, (Rect){row.x, row.y, column - GAP, height}, ALIGN_LEFT, color, label);
    return (Rect){row.x + column, row.y, row.width - column, height};
}

Rect panels_part(Rect rect, int index, int count) {
    float step = (rect.width + GAP) / (float)count;
    return (Rect){rect.x + step * (float)index, rect.y, step - GAP, rect.height};
}

bool panels_is_over(const Panels *panels, Rect rect) {
    return !panels->is_blocked && !panels->slider && holds(rect, panels->pointer);
}

bool panels_click(Panels *panels, Rect rect) {
    bool is_clicked = panels->is_clicked && panels_is_over(panels, rect);
    panels->is_clicked &= !is_clicked;
    return is_clicked;
}

static Rect inside(Rect rect, float margin) {
    return (Rect){rect.x + margin, rect.y, rect.width - 2 * margin, rect.height};
}

bool panels_button(Panels *panels, Rect rect, const char *label, bool is_on) {
    canvas_panel(panels->canvas, rect, CORNER,
                 is_on                          ? PANEL_COLORS.accent
                 : panels_is_over(panels, rect) ? PANEL_COLORS.hovered
                                                : PANEL_COLORS.raised);
    panels_label(panels, inside(rect, GAP), ALIGN_CENTRE, is_on ? DARK : PANEL_COLORS.white, label);
    return panels_click(panels, rect);
}

bool panels_slider(Panels *panels, Rect rect, const char *name, float *share) {
    const float knob = 8;
    if (panels_click(panels, rect))
        panels->slider = name;
    Rect track = inside(rect, knob);
    float old = *share, middle = rect.y + rect.height / 2;
    if (is_named(panels->slider, name))
        *share = glm_clamp_zo((panels->pointer.x - track.x) / track.width);
    canvas_panel(panels->canvas, (Rect){track.x, middle - 3, track.width, 6}, 3,
                 PANEL_COLORS.hovered);
    canvas_disc(panels->canvas, (vec2s){{track.x + glm_clamp_zo(*share) * track.width, middle}},
                knob, PANEL_COLORS.accent);
    return *share != old;
}

bool panels_menu(Panels *panels, Rect rect, const char *name, const char *const *labels, int count,
                 int *chosen) {
    bool is_answered = is_named(panels->menu.name, name) && panels->menu.is_answered;
    *chosen = is_answered ? panels->menu.chosen : *chosen;
    bool is_clicked = panels_button(panels, rect, "", false);
    Rect room = {rect.x + 2 * GAP, rect.y, rect.width - 7 * GAP, rect.height};
    panels_label(panels, room, ALIGN_LEFT, PANEL_COLORS.white,
                 *chosen >= 0 && *chosen < count ? labels[*chosen] : "");
    vec2s tip = {{rect.x + rect.width - 3 * GAP, rect.y + rect.height / 2 + 3}};
    canvas_polygon(panels->canvas,
                   (vec2s[]){tip, {{tip.x + 4, tip.y - 6}}, {{tip.x - 4, tip.y - 6}}}, 3,
                   PANEL_COLORS.faint);
    if (is_clicked) {
        panels->menu.name = name;
        panels->menu.below = rect;
        panels->menu.count = count < PANELS_MOST_CHOICES ? count : PANELS_MOST_CHOICES;
        panels->menu.chosen = *chosen;
        for (int i = 0; i < panels->menu.count; i++)
            text_copy(panels->menu.labels[i], sizeof panels->menu.labels[i], labels[i]);
    }
    return is_answered;
}

// Its end, where it is too long, since that is where the keys go.
static void draw_typing(Panels *panels, Rect room) {
    const char *shown = panels->field.text;
    while (canvas_text_width(panels->canvas, TEXT_SIZE, shown) > 0.96f * room.width)
        text_next(&shown);
    float width = canvas_text_width(panels->canvas, TEXT_SIZE, shown);
    Rect mark = {room.x + width + 1, room.y + GAP, 1.5f, room.height - 2 * GAP};
    if (panels->field.replaces && *shown)
        canvas_panel(panels->canvas, (Rect){room.x - 1, mark.y, width + 2, mark.height}, 2,
                     PANEL_COLORS.hovered);
    canvas_panel(panels->canvas, mark, 0, PANEL_COLORS.accent);
    panels_label(panels, room, ALIGN_LEFT, PANEL_COLORS.white, shown);
}

bool panels_field(Panels *panels, Rect rect, const char *name, const char *text, const char *hint) {
    if (panels_click(panels, rect))
        panels_focus(panels, name, text);
    bool has_keys = is_named(panels->field.name, name);
    canvas_panel(panels->canvas, rect, CORNER,
                 has_keys ? PANEL_COLORS.accent : PANEL_COLORS.raised);
    canvas_panel(panels->canvas, (Rect){rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2},
                 CORNER - 1, DARK);
    if (!has_keys) {
        panels_label(panels, inside(rect, 6), ALIGN_LEFT,
                     *text ? PANEL_COLORS.white : PANEL_COLORS.faint, *text ? text : hint);
        return false;
    }
    draw_typing(panels, inside(rect, 6));
    panels->field.is_seen = true;
    if (!panels->field.is_finished)
        return false;
    leave_field(panels);
    return strcmp(panels->field.text, text) != 0;
}
