#include "menu.h"

#include <math.h>
#include <stdio.h>

void menu_close(MenuView *menu) {
    label_destroy(&menu->title);
    label_destroy(&menu->opener);
    for (size_t i = 0; i < SDL_arraysize(menu->speech); i++)
        label_destroy(&menu->speech[i]);
    for (int i = 0; i < KOROKORO_MOST_ROWS; i++)
        label_destroy(&menu->rows[i]);
    for (int i = 0; i < KOROKORO_MOST_CARDS; i++)
        label_destroy(&menu->cards[i]);
}

void menu_follow(MenuView *menu, const KorokoroStatus *status, const Paint *paint,
                 LabelFonts *fonts) {
    const KorokoroMenu *open = status->steering ? status->menu : NULL;
    menu->is_offered = status->offers_menu && status->steering;
    menu->row_count = open ? open->row_count : 0;
    menu->shows_picture = open && open->shows_picture;
    label_set(&menu->opener, paint->renderer, fonts, SAY("Menu (M)"));
    label_set(&menu->title, paint->renderer, fonts, open ? open->title : "");
    const char *rest = status->speech;
    for (size_t i = 0; i < SDL_arraysize(menu->speech); i++) {
        char line[sizeof menu->speech[i].text];
        int size = (int)strcspn(rest, "\n");
        snprintf(line, sizeof line, "%.*s", size, rest);
        label_set(&menu->speech[i], paint->renderer, fonts, line);
        rest += size + (rest[size] != '\0');
    }
    for (int i = 0; open && i < open->row_count; i++) {
        char text[160];
        snprintf(text, sizeof text, "%d.  %s%s%s", (i + 1) % 10, open->rows[i].label,
                 *open->rows[i].detail ? ":  " : "", open->rows[i].detail);
        label_set(&menu->rows[i], paint->renderer, fonts, text);
    }
    menu->card_count = open ? open->card_count : 0;
    for (int i = 0; open && i < open->card_count; i++) {
        char text[160];
        snprintf(text, sizeof text, "%s  %s", open->cards[i].label, open->cards[i].detail);
        label_set(&menu->cards[i], paint->renderer, fonts, text);
    }
}

static SDL_FRect opener_place(const Layout *layout) {
    return layout_around((SDL_FPoint){layout->width / 2, 9 * layout->unit}, 34 * layout->unit,
                         10 * layout->unit);
}

// The title is row -1.
static SDL_FRect row_place(const MenuView *menu, const Layout *layout, int row) {
    float unit = layout->unit, count = (float)menu->row_count;
    if (menu->shows_picture) {
        float width = 96 * unit / count;
        return layout_around(
            (SDL_FPoint){layout->width / 2 + ((float)row - (count - 1) / 2) * width,
                         layout->height - 5 * unit},
            width - unit, 8 * unit);
    }
    float step = fminf(14 * unit, layout->height / (count + 1.4f));
    return layout_around(
        (SDL_FPoint){layout->width / 2, layout->height / 2 + ((float)row + 1 - count / 2) * step},
        92 * unit, 0.86f * step);
}

// -1 for none.
static int button_at(const MenuView *menu, const Layout *layout, SDL_FPoint point) {
    for (int i = 0; i < menu->row_count; i++) {
        SDL_FRect place = row_place(menu, layout, i);
        if (SDL_PointInFRect(&point, &place))
            return KOROKORO_BUTTON_FIRST_ROW + i;
    }
    return menu->row_count == 0 && layout_hits(layout, opener_place(layout), point)
               ? KOROKORO_BUTTON_MENU
               : -1;
}

static int button_of(const MenuView *menu, const SDL_Event *event, const Layout *layout) {
    if (event->type == SDL_FINGERDOWN)
        return button_at(
            menu, layout,
            (SDL_FPoint){event->tfinger.x * layout->width, event->tfinger.y * layout->height});
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        return button_at(menu, layout,
                         (SDL_FPoint){(float)event->button.x, (float)event->button.y});
    if (event->type != SDL_KEYDOWN || event->key.repeat)
        return -1;
    int key = (int)event->key.keysym.scancode, row = key - SDL_SCANCODE_1;
    if (key == SDL_SCANCODE_M || (key == SDL_SCANCODE_ESCAPE && menu->row_count > 0))
        return KOROKORO_BUTTON_MENU;
    return row >= 0 && row < menu->row_count ? KOROKORO_BUTTON_FIRST_ROW + row : -1;
}

bool menu_handle(const MenuView *menu, const SDL_Event *event, const Layout *layout,
                 KorokoroClient *client) {
    int button = menu->is_offered ? button_of(menu, event, layout) : -1;
    if (button >= 0)
        korokoro_press(client, (KorokoroButton)button);
    return button >= 0 || (menu->row_count > 0 && event->type == SDL_FINGERDOWN);
}

static void draw_speech(const MenuView *menu, const Layout *layout, const Paint *paint, float top) {
    for (int i = 0; i < (int)SDL_arraysize(menu->speech) && menu->speech[i].texture; i++) {
        SDL_FRect room = {2 * layout->unit, top + 8 * layout->unit * (float)i,
                          layout->width - 4 * layout->unit, 7 * layout->unit};
        label_draw(&menu->speech[i], paint, label_snug(&menu->speech[i], room), PAINT_SKY);
    }
}

// Under the title and above the rows.
static void draw_cards(const MenuView *menu, const Layout *layout, const Paint *paint) {
    int columns = layout->width > layout->height ? 4 : 2,
        lines = (menu->card_count + columns - 1) / columns;
    float unit = layout->unit, top = (menu->speech[0].texture ? 34 : 14) * unit,
          width = (layout->width - 2 * unit) / (float)columns,
          height = (layout->height - top - 10 * unit) / (float)lines;
    paint_everything(paint, PAINT_SAND);
    label_draw(&menu->title, paint,
               layout_around((SDL_FPoint){layout->width / 2, 7 * unit}, 70 * unit, 10 * unit),
               PAINT_YELLOW);
    for (int i = 0; i < menu->card_count; i++) {
        int line = i / columns;
        SDL_FPoint middle = {unit + width * ((float)(i % columns) + 0.5f),
                             top + height * ((float)line + 0.5f)};
        label_draw(&menu->cards[i], paint,
                   layout_around(middle, width - 2 * unit, fminf(height - unit, 10 * unit)),
                   PAINT_PAPER);
    }
}

void menu_draw(const MenuView *menu, const Layout *layout, const Paint *paint) {
    if (menu->row_count == 0) {
        if (menu->is_offered)
            label_draw(&menu->opener, paint, opener_place(layout), PAINT_PAPER);
        draw_speech(menu, layout, paint, layout->height / 2 + 14 * layout->unit);
        return;
    }
    if (menu->card_count > 0) {
        draw_cards(menu, layout, paint);
    } else if (!menu->shows_picture) {
        paint_everything(paint, PAINT_VEIL);
        label_draw(&menu->title, paint, row_place(menu, layout, -1), PAINT_YELLOW);
    }
    draw_speech(menu, layout, paint, 16 * layout->unit);
    for (int i = 0; i < menu->row_count; i++)
        label_draw(&menu->rows[i], paint, row_place(menu, layout, i), PAINT_PAPER);
}
