// Calls the next player by name, since their phone may be locked and in a pocket.
#include "stand/screens/name_lists.h"
#include "stand/screens/qr_cards.h"
#include "stand/screens/stand_view.h"
#include "view/ui/pages.h"

static const struct { float gap, height, name_size, timer_radius; } SIZES = {16, 382, 150, 50};

static const char *what_to_do(const StandView *stand_view) {
    if (stand_view->setting_up)
        return "Choosing controls…";
    if (stand_view->at_keyboard)
        return "Press Enter or A";
    return stand_view->on_house_phone ? "Touch the stand's phone" : "Touch your phone";
}

// In two rows of two.
static void draw_party(Page *page, Rect panel) {
    for (int i = 0; i < QUEUE_PARTY_SIZE; i++) {
        int row = i / 2;
        Rect cell = {panel.x + panel.width / 2 * (float)(i % 2) + 6,
                     panel.y + panel.height / 2 * (float)row + 6, panel.width / 2 - 12,
                     panel.height / 2 - 12};
        bool is_ready = stand_view_of(page)->has_answered[i];
        if (is_ready)
            canvas_panel(page->canvas, cell, 26, DEEP_LEAF);
        widgets_text(
            page, cell.x + cell.width / 2, cell.y + cell.height / 2,
            (TextStyle){0.7f * cell.height, is_ready ? PAPER : INK, ALIGN_CENTRE, cell.width - 30},
            stand_view_of(page)->party[i].text);
    }
}

void call_draw(Page *page) {
    const StandView *stand_view = stand_view_of(page);
    float codes_foot = qr_cards_draw_aside(page), zoom = qr_cards_zoom(page);
    bool upright = widgets_is_upright(page->size);
    float left = upright ? QR_CARDS_MARGIN : page->aside + SIZES.gap;
    Rect card = {left, upright ? codes_foot + 2 * SIZES.gap : QR_CARDS_MARGIN,
                 page->size.x - 2 * left, SIZES.height * zoom};
    float middle = page->size.x / 2, widest = card.width - 60;
    float hop = stand_view->setting_up ? 0 : 8 * fabsf(sinf(page->time_s * 4));
    widgets_coloured_card(page, card, 44, SUN);
    widgets_text(page, middle, card.y + (52 - hop / 2) * zoom,
                 (TextStyle){52 * zoom, INK, ALIGN_CENTRE, widest},
                 stand_view->setting_up ? SAY(page, "Getting ready") : SAY(page, "Your turn!"));
    Rect panel = {left + 14, card.y + 92 * zoom, card.width - 28, 176 * zoom};
    canvas_panel(page->canvas, panel, 32, PAPER);
    if (stand_view->is_party)
        draw_party(page, panel);
    else
        widgets_text(page, middle, card.y + 176 * zoom,
                     (TextStyle){SIZES.name_size * zoom, INK, ALIGN_CENTRE, widest},
                     stand_view->name.text);
    float y = card.y + 325 * zoom, radius = SIZES.timer_radius * zoom, size = 54 * zoom;
    float timer_room = stand_view->seconds_left > 0 ? 2.4f * radius : 0;
    const char *advice = SAY(page, what_to_do(stand_view));
    float width = fminf(canvas_text_width(page->canvas, size, advice), widest - timer_room);
    float x = middle - (width + timer_room) / 2;
    if (stand_view->seconds_left > 0)
        widgets_timer(page, (vec2s){{x + radius, y}}, radius, stand_view->seconds_left);
    widgets_text(page, x + timer_room, y, (TextStyle){size, INK, ALIGN_LEFT, width}, advice);

    name_lists_draw_next(page, (vec2s){{middle, page->size.y - QR_CARDS_MARGIN - 36 * zoom}},
                         40 * zoom, page->size.x - 2 * QR_CARDS_MARGIN);
}
