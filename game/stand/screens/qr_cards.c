#include "stand/screens/qr_cards.h"

#include "stand/screens/stand_view.h"
#include "view/ui/join_card.h"

// Large ones are measured in shares of their width.
static const struct {
    float small_top, small_width, small_heading;
    float heading, foot_line;
} SIZES = {.small_top = 178,
           .small_width = 190,
           .small_heading = 36,
           .heading = 0.165f,
           .foot_line = 0.085f};

typedef struct {
    const Qr *qr; // NULL: there is no network
    const char *number, *heading;
    Color color;
} QrCard;

float qr_cards_zoom(const Page *page) {
    return widgets_is_upright(page->size) ? 1.4f : 1;
}

bool qr_cards_have_wifi(const Page *page) {
    return stand_view_of(page)->wifi_code.cells;
}

static QrCard wifi_card(const Page *page) {
    return (QrCard){&stand_view_of(page)->wifi_code, "1", "Join Wi-Fi", SKY};
}

static QrCard game_card(const Page *page) {
    if (page->join_card->addresses.offline)
        return (QrCard){NULL, NULL, "No network", TOMATO};
    return (QrCard){&page->join_card->join, qr_cards_have_wifi(page) ? "2" : NULL, "Scan to play",
                    DEEP_LEAF};
}

// A coloured band with the heading, and the code under it.
static void draw(Page *page, Rect card, float band, QrCard qr_card) {
    float radius = 0.45f * band, middle = card.y + 0.52f * band;
    widgets_card(page, card, radius);
    canvas_panel(page->canvas, (Rect){card.x, card.y, card.width, band}, radius, qr_card.color);
    canvas_panel(page->canvas, (Rect){card.x, card.y + band / 2, card.width, band / 2}, 0,
                 qr_card.color);
    float inset = qr_card.number ? band : 0.3f * band, room = card.width - inset - 0.3f * band;
    if (qr_card.number) {
        canvas_disc(page->canvas, (vec2s){{card.x + 0.53f * band, middle}}, 0.39f * band, PAPER);
        widgets_text(page, card.x + 0.53f * band, middle,
                     (TextStyle){0.72f * band, INK, ALIGN_CENTRE, 0}, qr_card.number);
    }
    widgets_text(page, card.x + inset + room / 2, middle,
                 (TextStyle){0.66f * band, PAPER, ALIGN_CENTRE, room}, SAY(page, qr_card.heading));
    vec2s centre = {{card.x + card.width / 2, card.y + band + card.width / 2}};
    if (qr_card.qr)
        qr_draw(qr_card.qr, page->canvas, centre, card.width, INK);
    else
        join_card_draw_no_signal(page, (vec2s){{centre.x, centre.y + 0.2f * card.width}},
                                 0.42f * card.width);
}

static void draw_large(Page *page, vec2s top_left, float width, QrCard qr_card,
                       const char *const lines[2]) {
    Rect card = {top_left.x, top_left.y, width, QR_CARDS_SHAPE * width};
    draw(page, card, SIZES.heading * width, qr_card);
    for (int i = 0; i < 2; i++)
        widgets_text(
            page, card.x + width / 2, card.y + card.height - (1.7f - i) * SIZES.foot_line * width,
            (TextStyle){0.076f * width, i ? TOMATO : INK, ALIGN_CENTRE, 0.88f * width}, lines[i]);
}

void qr_cards_draw_wifi(Page *page, vec2s top_left, float width) {
    draw_large(
        page, top_left, width, wifi_card(page),
        (const char *[]){stand_view_of(page)->wifi_name, SAY(page, "No internet? Stay connected")});
}

void qr_cards_draw_game(Page *page, vec2s top_left, float width) {
    const JoinCard *join_card = page->join_card;
    CodeLine code = join_card_code_line(page);
    draw_large(page, top_left, width, game_card(page),
               join_card->addresses.offline ? (const char *[]){SAY(page, "Phones can play again"),
                                                               SAY(page, "when it is back")}
                                            : (const char *[]){join_card->address, code.text});
}

float qr_cards_draw_aside(Page *page) {
    float zoom = qr_cards_zoom(page), band = SIZES.small_heading * zoom;
    Rect card = {QR_CARDS_MARGIN, SIZES.small_top * zoom, SIZES.small_width * zoom,
                 SIZES.small_width * zoom + band};
    if (qr_cards_have_wifi(page))
        draw(page, card, band, wifi_card(page));
    page->aside = QR_CARDS_MARGIN + card.width;
    card.x = page->size.x - page->aside;
    draw(page, card, band, game_card(page));
    return card.y + card.height;
}

void qr_cards_draw_for_party(Page *page, bool is_result) {
    float band = SIZES.small_heading, width = SIZES.small_width, height = width + band;
    // Four panes have their badges just under the middle.
    Rect wifi = {QR_CARDS_MARGIN / 2, page->size.y / 2 - height - QR_CARDS_MARGIN, width, height},
         game = wifi;
    if (is_result)
        game.y = page->size.y / 2 + QR_CARDS_MARGIN;
    else
        game.x = page->size.x - width - wifi.x;
    if (qr_cards_have_wifi(page))
        draw(page, wifi, band, wifi_card(page));
    draw(page, game, band, game_card(page));
}
