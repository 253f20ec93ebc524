// Places a sheet in the window, and draws it.
#pragma once

#include "label.h"
#include "layout.h"
#include "sheet.h"

// Starts zeroed.
typedef struct {
    Label lines[SHEET_MOST_LINES], buttons[SHEET_MOST_BUTTONS];
    SDL_Texture *photo;                    // may be NULL
    bool lit;                              // the bright half of a flash
    const char *hints[SHEET_MOST_BUTTONS]; // the key or the gamepad's button for each, or NULL
} SheetView;

void sheet_view_destroy(SheetView *view);

SDL_FRect sheet_view_button(const Sheet *sheet, const Layout *layout, int index);
SDL_FRect sheet_view_pad(const Sheet *sheet, const Layout *layout);
void sheet_view_draw(SheetView *view, const Sheet *sheet, const Layout *layout, const Paint *paint,
                     LabelFonts *fonts);
