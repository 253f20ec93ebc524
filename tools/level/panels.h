// The dark panels over the viewer's and the editor's picture, and their buttons and fields. A
// widget is drawn and answers in one call, so it is also where its action goes.
#pragma once

#include "gfx/canvas.h"
#include "phrase.h"

#include <SDL.h>

extern const struct PanelColors {
    Color backing, raised, hovered, faint, white, accent, good, bad;
} PANEL_COLORS;

enum { PANEL_ROW = 21, PANEL_BUTTON = 26, PANEL_INSET = 12, PANELS_MOST_CHOICES = 48 };

// Starts zeroed but for its canvas.
typedef struct {
    Canvas *canvas;
    vec2s size, pointer; // in the canvas's units
    bool is_clicked, is_held;
    int wheel;
    LIST(Rect) covered; // by the panels of the last picture
    const char *slider; // that is held
    bool is_blocked;    // what is drawn from now on answers nothing
    struct {
        const char *name; // of the field that has the keys, or NULL
        char text[512];
        bool replaces;             // the first key takes the place of all of it
        bool is_finished, is_left; // the second by a click elsewhere, and not by Enter
        bool is_seen;
    } field;
    struct {
        const char *name; // of the menu that is open or has been answered, or NULL
        Rect below;
        char labels[PANELS_MOST_CHOICES][40];
        int count, chosen;
        bool is_answered;
    } menu;
} Panels;

void panels_begin(Panels *panels, int width_px, int height_px);
// Draws any menu that is open, over all else, and forgets the click.
void panels_finish(Panels *panels);
void panels_destroy(Panels *panels);

// Whether the pointer is theirs, and not the picture's.
bool panels_have_pointer(const Panels *panels);
// Returns whether a field has taken the event.
bool panels_type(Panels *panels, const SDL_Event *event);
void panels_focus(Panels *panels, const char *name, const char *text);

// Filled with rows from its top down.
typedef struct {
    Panels *all;
    Rect rect;
    float y; // of the next row
} Panel;

Panel panel_open(Panels *panels, Rect rect);
float panel_height_for(int rows);
Rect panel_row(Panel *panel, float height);
void panel_text(Panel *panel, Color color, Phrase text);
void panel_paragraph(Panel *panel, Color color, Phrase text);
// A row with a name on the left, and the room for its value from `column` on.
Rect panel_labelled(Panel *panel, float column, float height, Color color, const char *label);
// One of `count` parts side by side.
Rect panels_part(Rect rect, int index, int count);

void panels_label(Panels *panels, Rect rect, Align align, Color color, const char *text);
bool panels_is_over(const Panels *panels, Rect rect);
bool panels_click(Panels *panels, Rect rect);
bool panels_button(Panels *panels, Rect rect, const char *label, bool is_on);

// Each of these is known by `name`, which must last, and returns whether it has been changed.
bool panels_slider(Panels *panels, Rect rect, const char *name, float *share);
bool panels_menu(Panels *panels, Rect rect, const char *name, const char *const *labels, int count,
                 int *chosen);
// It shows `hint` while it is empty. What was typed is in `field.text`.
bool panels_field(Panels *panels, Rect rect, const char *name, const char *text, const char *hint);
