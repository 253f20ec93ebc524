// A stand with nobody playing: the ball rolls on between the QR codes and the day's best scores.
#include "platform/interfaces.h"
#include "stand/screens/name_lists.h"
#include "stand/screens/qr_cards.h"
#include "stand/screens/stand_view.h"
#include "view/ui/join_card.h"
#include "view/ui/pages.h"

static const struct {
    float gap;
    float column, lone_column, upright_column; // each side's width: with two codes, with one
    float best_shape, note_shape;              // heights, in widths
} SIZES = {.gap = 14,
           .column = 336,
           .lone_column = 382,
           .upright_column = 446,
           .best_shape = 0.76f,
           .note_shape = 0.44f};

static const struct {
    double news_s;          // how long one phone is spoken of
    double tips_s, cycle_s; // the tips take turns with other things
} TIMES = {.news_s = 12, .tips_s = 8, .cycle_s = 28};

typedef struct {
    vec2s wifi, game; // top left corners
    float code_width;
    Rect logo, best, note;
    float middle_width; // between the two sides, at the foot
} Places;

static Places wide_places(const Page *page) {
    const float margin = QR_CARDS_MARGIN;
    bool wifi = qr_cards_have_wifi(page);
    float width = wifi || page->size.x < 1200 ? SIZES.column : SIZES.lone_column;
    float right = page->size.x - margin - width, foot = page->size.y - margin;
    float under_codes = foot - margin - QR_CARDS_SHAPE * width - SIZES.gap;
    float best_height = wifi ? fminf(under_codes, SIZES.best_shape * width) : 0.86f * width;
    float note_height = fminf(under_codes, SIZES.note_shape * width);
    Places places = {.wifi = {{margin, margin}},
                     .game = {{right, margin}},
                     .code_width = width,
                     .best = {margin, wifi ? foot - best_height : margin, width, best_height},
                     .note = {right, foot - note_height, width, note_height},
                     .middle_width = right - margin - width - 2 * SIZES.gap};
    float logo_width = fminf(places.middle_width, 500);
    places.logo = (Rect){(page->size.x - logo_width) / 2, margin, logo_width, 0.3f * logo_width};
    return places;
}

// The codes go in opposite corners.
static Places upright_places(const Page *page) {
    const float margin = QR_CARDS_MARGIN;
    float width = fminf(SIZES.upright_column, 0.25f * page->size.y);
    float rest = page->size.x - 2 * margin - SIZES.gap - width, foot = page->size.y - margin;
    float beside = margin + width + SIZES.gap, top = foot - QR_CARDS_SHAPE * width;
    float note_height = SIZES.note_shape * width, note_y = foot - note_height;
    return (Places){.wifi = {{margin, margin}},
                    .game = {{page->size.x - margin - width, top}},
                    .code_width = width,
                    .logo = {qr_cards_have_wifi(page) ? beside : (page->size.x - rest) / 2, margin,
                             rest, 0.3f * rest},
                    .best = {margin, top, rest, note_y - SIZES.gap - top},
                    .note = {margin, note_y, rest, note_height},
                    .middle_width = rest};
}

static void draw_logo(Page *page, Rect card) {
    float middle = card.x + card.width / 2;
    widgets_card(page, card, 0.24f * card.height);
    widgets_logo(page, (vec2s){{middle, card.y + 0.39f * card.height}}, 0.62f * card.height);
    widgets_text(page, middle, card.y + 0.8f * card.height,
                 (TextStyle){0.2f * card.height, INK, ALIGN_CENTRE, 0},
                 SAY(page, "Roll up everything!"));
}

Advice attract_advice(Arrival arrival, const Addresses *addresses, double shown_s) {
    Advice news = advice_for(arrival, addresses, 0);
    bool is_news = arrival.stage > ARRIVAL_NONE && arrival.stage < ARRIVAL_JOINED;
    if (!addresses->offline && is_news && arrival.silent_s < TIMES.news_s)
        return news;
    if (addresses->offline || fmod(shown_s, TIMES.cycle_s) < TIMES.cycle_s - TIMES.tips_s)
        return (Advice){0};
    if (ip_is_loopback(addresses->items[0].number))
        return advice_for((Arrival){0}, addresses, INFINITY);
    return (Advice){.tips = {"Page won't open?", "Join this stand's Wi-Fi.",
                             "Tap \"stay connected\".", "Turn mobile data off."}};
}

static void draw_tips(Page *page, Rect card, const Advice *advice) {
    const char *lines[ADVICE_MOST_TIPS] = {advice->status};
    int count = advice->tips[0] ? 0 : 1;
    for (; count < ADVICE_MOST_TIPS && advice->tips[count]; count++)
        lines[count] = advice->tips[count];
    float row = card.height / (fmaxf(count, 3) + 0.5f);
    widgets_coloured_card(page, card, card.height / 6, advice->mood == MOOD_SNAG ? SUN : PAPER);
    for (int i = 0; i < count; i++)
        widgets_text(page, card.x + card.width / 2,
                     card.y + card.height / 2 + (i - (count - 1) / 2.0f) * row,
                     (TextStyle){0.74f * row, i || advice->mood == MOOD_SNAG ? INK : DEEP_LEAF,
                                 ALIGN_CENTRE, card.width - row},
                     SAY(page, lines[i]));
}

static void draw_other_ways(Page *page, Rect card) {
    bool house = stand_view_of(page)->has_house_phone;
    float row = card.height / 3.4f, size = 0.6f * row, middle = card.x + card.width / 2;
    float y = card.y + (house ? 0.62f : 1.05f) * row;
    widgets_card(page, card, card.height / 6);
    widgets_text(page, middle, y, (TextStyle){0.74f * row, INK, ALIGN_CENTRE, 0},
                 SAY(page, "No phone?"));
    y += (house ? 1.08f : 1.25f) * row;
    widgets_text(page, middle - 3.9f * size, y, (TextStyle){size, INK, ALIGN_CENTRE, 0},
                 SAY(page, "Press"));
    canvas_panel(page->canvas,
                 (Rect){middle - 2.1f * size, y - 0.75f * size, 3.7f * size, 1.5f * size},
                 0.35f * size, INK);
    widgets_text(page, middle - 0.25f * size, y, (TextStyle){size, PAPER, ALIGN_CENTRE, 0},
                 "Enter");
    widgets_text(page, middle + 2.6f * size, y, (TextStyle){size, INK, ALIGN_CENTRE, 0},
                 SAY(page, "or"));
    canvas_disc(page->canvas, (vec2s){{middle + 4.35f * size, y}}, 0.78f * size, DEEP_LEAF);
    widgets_text(page, middle + 4.35f * size, y, (TextStyle){size, PAPER, ALIGN_CENTRE, 0}, "A");
    if (house)
        widgets_text(page, middle, y + 1.05f * row,
                     (TextStyle){size, INK, ALIGN_CENTRE, card.width - row},
                     SAY(page, "or borrow the stand's phone"));
}

void attract_draw(Page *page) {
    const StandView *stand_view = stand_view_of(page);
    bool upright = widgets_is_upright(page->size);
    Places places = upright ? upright_places(page) : wide_places(page);
    if (qr_cards_have_wifi(page))
        qr_cards_draw_wifi(page, places.wifi, places.code_width);
    qr_cards_draw_game(page, places.game, places.code_width);
    draw_logo(page, places.logo);
    name_lists_draw_best(page, places.best);
    Advice advice =
        attract_advice(page->join_card->arrival, &page->join_card->addresses, page->time_s);
    if (advice.status || advice.tips[0])
        draw_tips(page, places.note, &advice);
    else
        draw_other_ways(page, places.note);

    float size = 30 * qr_cards_zoom(page);
    vec2s at = {{page->size.x / 2, page->size.y - QR_CARDS_MARGIN - 0.85f * size}};
    if (upright)
        at = (vec2s){{places.logo.x + places.logo.width / 2,
                      places.logo.y + places.logo.height + SIZES.gap + 0.85f * size}};
    if (stand_view->waiting > 0) // they are choosing their controls
        name_lists_draw_next(page, at, size, places.middle_width);
    else if (stand_view->replay_of.text[0])
        name_lists_draw_name(page, at, (TextStyle){size, INK, ALIGN_CENTRE, places.middle_width},
                             SAY(page, "Replay"), stand_view->replay_of.text);
}
