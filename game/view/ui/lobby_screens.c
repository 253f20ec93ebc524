// The menu of levels, modes and settings, and the collection book.
#include "view/ui/pages.h"

static const float TITLE_HEIGHT = 86, ROW_HEIGHT = 48, ROW_GAP = 8, LIST_WIDTH = 600;
static const vec2s PICTURE = {{256, 144}};
static const Color VEIL = {44, 47, 62, 90};

enum { BOOK_COLUMNS = 5, TILE_COLUMNS = 3 };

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

static void draw_tile(Page *page, const WireRow *row, int level, Rect tile) {
    bool selected = level == page->session->lobby->selected;
    page->buttons[level] = tile;
    canvas_panel(page->canvas, tile, 20, SAND);
    Rect picture = {tile.x + (tile.width - PICTURE.x) / 2, tile.y + 12, PICTURE.x, PICTURE.y};
    if (level < SHIPPED_LEVEL_COUNT)
        page->level_pictures[level] = picture;
    else
        widgets_logo(page, (vec2s){{tile.x + tile.width / 2, picture.y + PICTURE.y / 2}}, 44);
    widgets_button(page, (Rect){tile.x + 6, picture.y + PICTURE.y + 6, tile.width - 12, 40},
                   selected, row->label, "");
    widgets_text(page, tile.x + tile.width / 2, tile.y + tile.height - 17,
                 (TextStyle){21, SOFT_INK, ALIGN_CENTRE, 0}, row->detail);
}

static void draw_levels(Page *page, const WireMenu *menu) {
    const vec2s tile = {{PICTURE.x + 24, PICTURE.y + 92}};
    MenuRow rows[WIRE_MOST_ROWS];
    int count = lobby_rows(page->session->lobby, rows), levels = 0;
    while (rows[levels].type == ROW_LEVEL)
        levels++;
    int columns = levels > 4 ? TILE_COLUMNS : 2;
    Rect card = open_card(page, TILE_COLUMNS * (tile.x + 14) + 42,
                          TITLE_HEIGHT + 2 * (tile.y + 12) + 76, menu->title);
    for (int i = 0; i < levels; i++) {
        int line = i / columns, in_line = line == 0 ? columns : levels - columns;
        float x =
            page->size.x / 2 + ((float)(i % columns) - (float)in_line / 2) * (tile.x + 14) + 7;
        draw_tile(page, &menu->rows[i], i,
                  (Rect){x, card.y + TITLE_HEIGHT + (float)line * (tile.y + 12), tile.x, tile.y});
    }
    for (int i = levels; i < count; i++)
        draw_row(page, menu, i,
                 (Rect){card.x + 28 + (float)(i - levels) * (tile.x + 14),
                        card.y + card.height - 70, tile.x, ROW_HEIGHT});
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
    const Lobby *lobby = page->session->lobby;
    WireMenu menu = lobby_menu(lobby, page->language);
    if (lobby->page == LOBBY_COLLECTION) {
        for (int i = 0; i < menu.row_count; i++)
            draw_row(
                page, &menu, i,
                (Rect){page->size.x / 2 - 330 + (float)i * 224, page->size.y / 2 + 288, 212, 46});
        return;
    }
    canvas_panel(page->canvas, (Rect){0, 0, page->size.x, page->size.y}, 0, VEIL);
    (lobby->page == LOBBY_LEVELS_PAGE ? draw_levels : draw_list)(page, &menu);
}
