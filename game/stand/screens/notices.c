// What a stand has to say to its operator. Anyone can read it, so it gives nothing away.
#include "stand/screens/stand_view.h"
#include "view/ui/pages.h"

enum { PIN_DIGITS = 8 };

// It fits in the margin under every other card.
static void draw_sign(Page *page) {
    Rect tab = {page->size.x - 270, page->size.y - 21, 220, 42};
    canvas_panel(page->canvas, tab, 12, ORANGE);
    widgets_text(page, tab.x + tab.width / 2, tab.y + 11, (TextStyle){16, INK, ALIGN_CENTRE, 204},
                 SAY(page, "Operator: see your page"));
}

// Any visitor can bring it up, so it keeps clear of the QR codes.
static void draw_key_prompt(Page *page) {
    Rect card = {page->size.x / 2 - 270, page->size.y / 2 + 116, 540, 160};
    widgets_coloured_card(page, card, 36, INK);
    widgets_text(page, page->size.x / 2, card.y + 46, (TextStyle){32, PAPER, ALIGN_CENTRE, 500},
                 SAY(page, "Type the operator's PIN to quit"));
    for (int i = 0; i < PIN_DIGITS; i++)
        canvas_disc(page->canvas,
                    (vec2s){{page->size.x / 2 + 56 * (i - (PIN_DIGITS - 1) / 2.0f), card.y + 108}},
                    18, i < stand_view_of(page)->key_digits ? SUN : SOFT_INK);
}

void notices_draw(Page *page) {
    if (stand_view_of(page)->needs_operator)
        draw_sign(page);
    if (stand_view_of(page)->key_digits >= 0)
        draw_key_prompt(page);
}
