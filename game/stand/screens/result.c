// A result at a stand. However the round ended, it is something to be proud of.
#include "core/text.h"
#include "sim/outcome.h"
#include "stand/likeness.h"
#include "stand/screens/name_lists.h"
#include "stand/screens/qr_cards.h"
#include "stand/screens/stand_view.h"
#include "view/ui/pages.h"

static const struct {
    float gap, banner_height, card_width, card_height;
} SIZES = {.gap = 14, .banner_height = 142, .card_width = 344, .card_height = 280};

static void draw_banner(Page *page, Rect card) {
    const Sim *sim = page->sim;
    double diameter_m = page->ball->diameter_m;
    float unit = card.height / SIZES.banner_height, widest = card.width / 2 - 50;
    float left = card.x + card.width / 4, right = left + card.width / 2;
    widgets_card(page, card, 40);
    canvas_panel(page->canvas,
                 (Rect){card.x + card.width / 2, card.y + 8, card.width / 2 - 8, card.height - 16},
                 32, DEEP_LEAF);
    ShortText headline;
    text_copy(headline.text, sizeof headline.text, SAY(page, "Well rolled!"));
    if (sim->goal_tick)
        snprintf(headline.text, sizeof headline.text, SAY(page, "Goal reached in %.8s!"),
                 figures_clock(sim->goal_at_s).text);
    widgets_text(page, left, card.y + 30 * unit, (TextStyle){32 * unit, PINK, ALIGN_CENTRE, widest},
                 headline.text);
    widgets_text(page, left, card.y + 89 * unit, (TextStyle){76 * unit, INK, ALIGN_CENTRE, widest},
                 stand_view_of(page)->name.text);
    widgets_text(page, right, card.y + 52 * unit,
                 (TextStyle){84 * unit, PAPER, ALIGN_CENTRE, widest},
                 figures_length(diameter_m).text);
    widgets_text(page, right, card.y + 108 * unit,
                 (TextStyle){34 * unit, SUN, ALIGN_CENTRE, widest},
                 likeness_of(diameter_m, page->language));
}

static void draw_haul(Page *page, Rect card) {
    const StandView *stand_view = stand_view_of(page);
    float unit = card.width / SIZES.card_width, middle = card.x + card.width / 2;
    float widest = card.width - 32 * unit;
    int picked = page->ball->picked_count;
    widgets_card(page, card, 28 * unit);
    ShortText text;
    snprintf(text.text, sizeof text.text,
             i18n_plural("%d thing", "%d things", picked, page->language), picked);
    widgets_text(page, middle, card.y + 34 * unit,
                 (TextStyle){40 * unit, INK, ALIGN_CENTRE, widest}, text.text);
    result_draw_trophies(page, (Rect){middle - widest / 2, card.y + 66 * unit, widest, 0});
    if (stand_view->rank == 1)
        text_copy(text.text, sizeof text.text, SAY(page, "Best today!"));
    else if (stand_view->rank > 1)
        snprintf(text.text, sizeof text.text, SAY(page, "No. %d of %d"), stand_view->rank,
                 stand_view->rank_of);
    else
        text_copy(text.text, sizeof text.text, SAY(page, "Thanks for playing"));
    Rect ribbon = {middle - widest / 2, card.y + card.height - 90 * unit, widest, 74 * unit};
    canvas_panel(page->canvas, ribbon, 20 * unit, SUN);
    widgets_text(page, middle, ribbon.y + ribbon.height / 2,
                 (TextStyle){48 * unit, INK, ALIGN_CENTRE, widest - 24 * unit}, text.text);
}

void stand_result_draw(Page *page) {
    const float margin = QR_CARDS_MARGIN;
    float zoom = qr_cards_zoom(page), away = 1 - widgets_pop((float)page->session->phase_s / 2);
    result_draw_confetti(page);
    qr_cards_draw_aside(page);
    float banner_height = SIZES.banner_height * zoom;
    draw_banner(page, (Rect){margin, margin - away * (margin + banner_height),
                             page->size.x - 2 * margin, banner_height});

    Rect card = {margin, 0, SIZES.card_width * zoom, SIZES.card_height * zoom};
    card.y = page->size.y - margin - card.height + away * (margin + card.height);
    name_lists_draw_best(page, card);
    card.x = page->size.x - margin - card.width;
    draw_haul(page, card);

    bool upright = widgets_is_upright(page->size);
    float size = 30 * zoom, foot = upright ? card.y - SIZES.gap : page->size.y - margin;
    name_lists_draw_next(page, (vec2s){{page->size.x / 2, foot - 0.85f * size}}, size,
                         page->size.x - 2 * (margin + (upright ? 0 : card.width + SIZES.gap)));
}
