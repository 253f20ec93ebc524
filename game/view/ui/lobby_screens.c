// The menu's pages.
#include "view/ui/pages.h"

#include "core/text.h"
#include "play/result_text.h"

static const float TITLE_HEIGHT = 86, ROW_HEIGHT = 48, ROW_GAP = 8, LIST_WIDTH = 600;
static const vec2s PICTURE = {{224, 126}};
static const Color VEIL = {44, 47, 62, 90};

enum { BOOK_COLUMNS = 5, TILE_COLUMNS = 4 };

static Rect open_card(Page *page, float width, float height, const char *title) {
    Rect card = {(page->size.x - width) / 2, (page->size.y - height) / 2, width, height};
    widgets_card(page, card, 36);
    widgets_text(page, page->size.x / 2, card.y + 46,
                 (TextStyle){42, INK, ALIGN_CENTRE, width - 60}, title);
    return card;
}

static void draw_row(Page *page, const WireMenu *menu, int row, Rect rect) {
    page->buttons[row] = rect;
    widgets_button(page, rect, row == page->session->lobby->selected, menu->rows[row].label,
                   menu->rows[row].detail);
}

static void draw_list(Page *page, const WireMenu *menu) {
    Rect card =
        open_card(page, LIST_WIDTH, TITLE_HEIGHT + menu->row_count * (ROW_HEIGHT + ROW_GAP) + 20,
                  menu->title);
    for (int i = 0; i < menu->row_count; i++)
        draw_row(page, menu, i,
                 (Rect){card.x + 28, card.y + TITLE_HEIGHT + i * (ROW_HEIGHT + ROW_GAP),
                        card.width - 56, ROW_HEIGHT});
}

static void draw_tile(Page *page, const WireMenu *menu, int row, Rect tile) {
    page->buttons[row] = tile;
    canvas_panel(page->canvas, tile, 20, SAND);
    Rect picture = {tile.x + (tile.width - PICTURE.x) / 2, tile.y + 12, PICTURE.x, PICTURE.y};
    page->tile_pictures[row].rect = picture;
    text_copy(page->tile_pictures[row].picture, WIRE_PICTURE_NAME_SIZE, menu->rows[row].picture);
    widgets_button(page, (Rect){tile.x + 6, picture.y + PICTURE.y + 6, tile.width - 12, 40},
                   row == page->session->lobby->selected, menu->rows[row].label, "");
    widgets_text(page, tile.x + tile.width / 2, tile.y + tile.height - 17,
                 (TextStyle){21, SOFT_INK, ALIGN_CENTRE, tile.width - 16}, menu->rows[row].detail);
}

// Rows from `first` on, side by side, where a detail has no room to stand apart.
static void draw_bar(Page *page, WireMenu menu, int first, Rect bar) {
    float step = (bar.width + ROW_GAP) / (float)(menu.row_count - first);
    for (int i = first; i < menu.row_count; i++) {
        WireRow *row = &menu.rows[i];
        if (row->detail[0])
            text_copy(row->label, sizeof row->label,
                      paths_format("%s %s", row->label, row->detail).text);
        row->detail[0] = '\0';
        draw_row(page, &menu, i,
                 (Rect){bar.x + step * (float)(i - first), bar.y, step - ROW_GAP, bar.height});
    }
}

// The first `count` rows have pictures, and the rest go in a bar below them.
static void draw_tiles(Page *page, const WireMenu *menu, int count) {
    const vec2s tile = {{PICTURE.x + 16, PICTURE.y + 92}};
    int lines = 1 + (count - 1) / TILE_COLUMNS,
        columns = count < 2 ? 2 : glm_min(count, TILE_COLUMNS);
    Rect card = open_card(page, (float)columns * (tile.x + 14) + 42,
                          TITLE_HEIGHT + (float)lines * (tile.y + 12) + 76, menu->title);
    for (int i = 0; i < count; i++) {
        int line = i / TILE_COLUMNS;
        float column = count < 2 ? 0.5f : (float)(i % TILE_COLUMNS);
        draw_tile(page, menu, i,
                  (Rect){card.x + 28 + column * (tile.x + 14),
                         card.y + TITLE_HEIGHT + (float)line * (tile.y + 12), tile.x, tile.y});
    }
    draw_bar(page, *menu, count,
             (Rect){card.x + 28, card.y + card.height - 70, card.width - 56, ROW_HEIGHT});
}

// Beside the ball, with the level in view.
static void draw_briefing(Page *page, const WireMenu *menu) {
    Rect card = {page->size.x - 44 - 420, page->size.y / 2 - 330, 420, 500};
    float middle = card.x + card.width / 2, widest = card.width - 40;
    widgets_card(page, card, 36);
    widgets_text(page, middle, card.y + 48, (TextStyle){40, INK, ALIGN_CENTRE, widest},
                 menu->title);
    widgets_text(page, middle, card.y + 102, (TextStyle){26, DEEP_LEAF, ALIGN_CENTRE, widest},
                 outcome_goal(page->sim, page->language).text);
    widgets_text(page, middle, card.y + 140, (TextStyle){26, SOFT_INK, ALIGN_CENTRE, widest},
                 figures_clock(page->sim->rules.seconds).text);
    for (int stars = 1; stars <= 3; stars++) {
        float y = card.y + 148 + 54 * (float)stars;
        widgets_stars(page, (vec2s){{card.x + 110, y}}, 20, stars, 3);
        widgets_text(page, card.x + 200, y, (TextStyle){30, INK, ALIGN_LEFT, 196},
                     outcome_score_for(page->sim, stars, page->language).text);
    }
    for (int i = 0; i < menu->row_count; i++)
        draw_row(page, menu, i,
                 (Rect){card.x + 50, card.y + 366 + (float)i * (ROW_HEIGHT + 12), card.width - 100,
                        ROW_HEIGHT + 4});
}

static void draw_replay_controls(Page *page, const WireMenu *menu) {
    const Playback *playback = &page->session->lobby->playback;
    Rect card = {16, page->size.y - 112, page->size.x - 32, 96},
         track = {card.x + 24, card.y + 14, card.width - 48, 12};
    hud_draw_status(page);
    widgets_card(page, card, 30);
    canvas_panel(page->canvas, track, 6, SAND);
    track.width = fmaxf(track.width * (float)page->sim->tick / fmaxf((float)playback->length, 1),
                        track.height);
    canvas_panel(page->canvas, track, 6, LEAF);
    draw_bar(page, *menu, 0, (Rect){card.x + 12, card.y + 38, card.width - 24, ROW_HEIGHT - 2});
    if (page->session->round.diverged_at)
        widgets_pill(page, page->size.x / 2, card.y - 34, 22, TOMATO,
                     SAY(page, "The game has changed since, so from here it is not what happened"));
}

static void draw_entry(Page *page, const CollectionEntry *entry, Rect cell) {
    const Collection *collection = &page->session->lobby->collection;
    const Collected *found = &entry->found;
    float middle = cell.x + cell.width / 2;
    canvas_panel(page->canvas, cell, 18, SAND);
    if (found->count > 0 && entry->kind != COLLECTION_NO_PICTURE)
        widgets_portrait(page, (Rect){middle - 47, cell.y, 94, 94}, entry->kind,
                         kind_tint(&collection->kinds->kinds.items[entry->kind], 0));
    else
        widgets_text(page, middle, cell.y + (found->count ? 48 : cell.height / 2),
                     (TextStyle){54, PAPER, ALIGN_CENTRE, 0}, found->count ? "!" : "?");
    if (found->count == 0)
        return;
    ShortText count;
    snprintf(count.text, sizeof count.text, "× %d", found->count);
    widgets_text(page, middle, cell.y + 100, (TextStyle){19, INK, ALIGN_CENTRE, cell.width - 8},
                 collected_name(found, page->language));
    widgets_text(page, middle, cell.y + 119, (TextStyle){16, SOFT_INK, ALIGN_CENTRE, 0},
                 count.text);
}

// It keeps to the square that an upright phone is sent.
void lobby_draw_collection(Page *page) {
    const Lobby *lobby = page->session->lobby;
    Rect card = open_card(page, 696, 696, lobby_menu(lobby, page->language).title);
    for (int i = 0, at = lobby->collection_page * COLLECTION_PAGE_SIZE;
         i < COLLECTION_PAGE_SIZE && at < lobby->collection.entries.count; i++, at++) {
        int line = i / BOOK_COLUMNS;
        draw_entry(page, &lobby->collection.entries.items[at],
                   (Rect){card.x + 16 + (float)(i % BOOK_COLUMNS) * 134,
                          card.y + 82 + (float)line * 137, 128, 131});
    }
    ShortText number;
    snprintf(number.text, sizeof number.text, "%d / %d", lobby->collection_page + 1,
             collection_page_count(&lobby->collection));
    widgets_text(page, card.x + card.width - 24, card.y + 50,
                 (TextStyle){19, SOFT_INK, ALIGN_RIGHT, 0}, number.text);
}

void lobby_draw(Page *page) {
    LobbyPage shown = page->session->lobby->page;
    WireMenu menu = lobby_menu(page->session->lobby, page->language);
    if (shown == LOBBY_COLLECTION) {
        draw_bar(page, menu, 0, (Rect){page->size.x / 2 - 330, page->size.y / 2 + 288, 660, 46});
    } else if (shown == LOBBY_LANTERNS) {
        for (int i = 0; i < menu.row_count; i++)
            draw_row(
                page, &menu, i,
                (Rect){page->size.x - 196,
                       page->size.y - 20 - (float)(menu.row_count - i) * (ROW_HEIGHT + ROW_GAP),
                       176, ROW_HEIGHT});
    } else if (shown == LOBBY_WATCHING) {
        draw_replay_controls(page, &menu);
    } else if (shown == LOBBY_BRIEFING) {
        draw_briefing(page, &menu);
    } else {
        canvas_panel(page->canvas, (Rect){0, 0, page->size.x, page->size.y}, 0, VEIL);
        if (shown == LOBBY_LEVELS_PAGE)
            draw_tiles(page, &menu, SHIPPED_LEVEL_COUNT + 2);
        else if (shown == LOBBY_OWN_LEVELS)
            draw_tiles(page, &menu,
                       1 + lobby_own_levels_shown(page->session->lobby, &(const int *){NULL}));
        else
            draw_list(page, &menu);
    }
    widgets_speech(page, (Rect){page->size.x / 2 - 440, 0, shown == LOBBY_LANTERNS ? 760 : 880,
                                page->size.y - 36});
}
