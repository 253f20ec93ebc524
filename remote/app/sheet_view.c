#include "sheet_view.h"

#include <math.h>
#include <stdio.h>

// In the layout's units.
static const struct {
    float edge, gap, line_gap, button_width, button_height, big_width, big_height, big_drop;
} SIZES = {.edge = 4,
           .gap = 3,
           .line_gap = 1.5f,
           .button_width = 54,
           .button_height = 12,
           .big_width = 76,
           .big_height = 30,
           .big_drop = 12};

static const struct {
    float height;
    const SDL_Color *plate; // NULL for bare text
} STYLES[] = {
    [SHEET_HEADING] = {14, &PAINT_YELLOW}, [SHEET_FIELD] = {16, &PAINT_PAPER},
    [SHEET_FIGURE] = {15, NULL},           [SHEET_PLAIN] = {9.5f, &PAINT_PAPER},
    [SHEET_ALERT] = {9.5f, &PAINT_CORAL},  [SHEET_SMALL] = {6.5f, NULL},
};

// Bare text needs none of the room that a plate keeps around it.
static const float BARE_MARGIN = 0.3f;
static const SDL_Color FLASH = {0xff, 0xd2, 0x3f, 0xe0};

void sheet_view_destroy(SheetView *view) {
    for (int i = 0; i < SHEET_MOST_LINES; i++)
        label_destroy(&view->lines[i]);
    for (int i = 0; i < SHEET_MOST_BUTTONS; i++)
        label_destroy(&view->buttons[i]);
    if (view->photo)
        SDL_DestroyTexture(view->photo);
    *view = (SheetView){0};
}

// Side by side along the bottom; in an upright window, one above another.
SDL_FRect sheet_view_button(const Sheet *sheet, const Layout *layout, int index) {
    float unit = layout->unit, gap = SIZES.gap * unit, height = SIZES.button_height * unit;
    SDL_FPoint centre = {layout->width / 2, layout->height / 2 + SIZES.big_drop * unit};
    if (sheet->any_press_starts)
        return layout_around(centre, SIZES.big_width * unit, SIZES.big_height * unit);
    int count = sheet->button_count;
    centre.y = layout->height - SIZES.edge * unit - height / 2;
    if (layout->height > layout->width) {
        centre.y -= (count - 1 - index) * (height + gap);
        return layout_around(centre, SIZES.big_width * unit, height);
    }
    float step = fminf(SIZES.button_width * unit + gap,
                       (layout->width - 2 * SIZES.edge * unit + gap) / count);
    centre.x += (index - (count - 1) / 2.f) * step;
    return layout_around(centre, step - gap, height);
}

SDL_FRect sheet_view_pad(const Sheet *sheet, const Layout *layout) {
    float edge = SIZES.edge * layout->unit,
          top = 2 * edge + STYLES[SHEET_PLAIN].height * layout->unit;
    float foot = sheet_view_button(sheet, layout, 0).y - edge,
          side = fminf(foot - top, layout->width - 2 * edge);
    return layout_around((SDL_FPoint){layout->width / 2, (top + foot) / 2}, side, side);
}

// Returns the room that is left for the lines.
static SDL_FRect draw_photo(SDL_Texture *photo, const Paint *paint, SDL_FRect room, float gap) {
    SDL_FRect place = room;
    if (room.w > room.h) {
        place.w = place.h = fminf(room.h, 0.45f * room.w);
        place.y += (room.h - place.h) / 2;
        room = (SDL_FRect){room.x + place.w + gap, room.y, room.w - place.w - gap, room.h};
    } else {
        place.w = place.h = fminf(room.w, 0.42f * room.h);
        place.x += (room.w - place.w) / 2;
        room = (SDL_FRect){room.x, room.y + place.h + gap, room.w, room.h - place.h - gap};
    }
    SDL_SetRenderDrawColor(paint->renderer, PAINT_INK.r, PAINT_INK.g, PAINT_INK.b, 0xff);
    SDL_RenderFillRectF(paint->renderer, &place);
    place = layout_grown(place, -paint->outline);
    SDL_RenderCopyF(paint->renderer, photo, NULL, &place);
    return room;
}

static void draw_lines(SheetView *view, const Sheet *sheet, const Paint *paint, LabelFonts *fonts,
                       SDL_FRect room, float unit) {
    float total = -SIZES.line_gap;
    for (int i = 0; i < sheet->line_count; i++)
        total += STYLES[sheet->lines[i].style].height + SIZES.line_gap;
    unit = fminf(unit, room.h / total);
    float spare = room.h - total * unit;
    room.y += sheet->any_press_starts                                                   ? spare
              : sheet->backdrop == SHEET_OVER_VIEW || sheet->backdrop == SHEET_OVER_PAD ? 0
                                                                                        : spare / 2;
    for (int i = 0; i < sheet->line_count; i++) {
        Label *label = &view->lines[i];
        SheetStyle style = sheet->lines[i].style;
        label_set(label, paint->renderer, fonts, sheet->lines[i].text);
        room.h = STYLES[style].height * unit;
        SDL_FRect field = layout_around(layout_centre(room), fminf(room.w, 110 * unit), room.h);
        if (label->texture && STYLES[style].plate)
            label_draw(label, paint, style == SHEET_FIELD ? field : label_snug(label, room),
                       *STYLES[style].plate);
        else
            label_draw_bare(label, paint, layout_grown(room, BARE_MARGIN * room.h));
        room.y += room.h + SIZES.line_gap * unit;
    }
}

static void draw_buttons(SheetView *view, const Sheet *sheet, const Layout *layout,
                         const Paint *paint, LabelFonts *fonts) {
    for (int i = 0; i < sheet->button_count; i++) {
        char text[64];
        if (view->hints[i] && !sheet->any_press_starts)
            snprintf(text, sizeof text, "%s (%s)", sheet->buttons[i].text, view->hints[i]);
        else
            snprintf(text, sizeof text, "%s", sheet->buttons[i].text);
        label_set(&view->buttons[i], paint->renderer, fonts, text);
        SDL_FRect place = sheet_view_button(sheet, layout, i), shadow = place;
        shadow.y += layout->unit;
        paint_pill(paint, shadow, PAINT_INK);
        SheetAction action = sheet->buttons[i].action;
        label_draw(&view->buttons[i], paint, place,
                   action == SHEET_START || action == SHEET_TAKE_NAME ||
                           action == SHEET_SEND_DRAWING
                       ? PAINT_GREEN
                       : PAINT_PAPER);
    }
}

void sheet_view_draw(SheetView *view, const Sheet *sheet, const Layout *layout, const Paint *paint,
                     LabelFonts *fonts) {
    if (sheet->backdrop == SHEET_BESIDE_PHOTO)
        paint_everything(paint, PAINT_SAND);
    else if (sheet->backdrop != SHEET_OVER_VIEW)
        paint_everything(paint,
                         sheet->backdrop == SHEET_FLASHING && view->lit ? FLASH : PAINT_VEIL);
    float edge = SIZES.edge * layout->unit, gap = SIZES.gap * layout->unit;
    SDL_FRect room = {edge, edge, layout->width - 2 * edge,
                      sheet_view_button(sheet, layout, 0).y - 2 * edge};
    if (sheet->backdrop == SHEET_BESIDE_PHOTO && view->photo)
        room = draw_photo(view->photo, paint, room, gap);
    draw_lines(view, sheet, paint, fonts, room, layout->unit);
    draw_buttons(view, sheet, layout, paint, fonts);
}
