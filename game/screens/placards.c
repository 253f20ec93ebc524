#include "screens/placards.h"

#include "screens/invitation.h"

// Large ones are measured in shares of their width.
static const struct {
    float small_top, small_width, small_heading;
    float heading, foot_line;
} SIZES = {178, 190, 36, 0.165f, 0.085f};

typedef struct {
    const Qr *qr; // NULL: there is no network
    const char *number, *heading;
    Color color;
} Placard;

bool placards_are_upright(const Page *page) {
    return page->size.y > PLACARDS_UPRIGHT * page->size.x;
}

float placards_zoom(const Page *page) {
    return placards_are_upright(page) ? 1.4f : 1;
}

bool placards_have_wifi(const Page *page) {
    return page->invitation->wifi.cells;
}

static Placard wifi_placard(const Page *page) {
    return (Placard){&page->invitation->wifi, "1", "Join Wi-Fi", SKY};
}

static Placard game_placard(const Page *page) {
    if (page->invitation->addresses.offline)
        return (Placard){NULL, NULL, "No network", TOMATO};
    return (Placard){&page->invitation->join, placards_have_wifi(page) ? "2" : NULL, "Scan to play",
                     DEEP_LEAF};
}

// A coloured band with the heading, and the code under it.
static void draw(Page *page, Rect card, float band, Placard placard) {
    float radius = 0.45f * band, middle = card.y + 0.52f * band;
    widgets_card(page, card, radius);
    canvas_panel(page->canvas, (Rect){card.x, card.y, card.width, band}, radius, placard.color);
    canvas_panel(page->canvas, (Rect){card.x, card.y + band / 2, card.width, band / 2}, 0,
                 placard.color);
    float inset = placard.number ? band : 0.3f * band, room = card.width - inset - 0.3f * band;
    if (placard.number) {
        canvas_disc(page->canvas, (vec2s){{card.x + 0.53f * band, middle}}, 0.39f * band, PAPER);
        widgets_text(page, card.x + 0.53f * band, middle,
                     (TextStyle){0.72f * band, INK, ALIGN_CENTRE, 0}, placard.number);
    }
    widgets_text(page, card.x + inset + room / 2, middle,
                 (TextStyle){0.66f * band, PAPER, ALIGN_CENTRE, room}, placard.heading);
    vec2s centre = {{card.x + card.width / 2, card.y + band + card.width / 2}};
    if (placard.qr)
        qr_draw(placard.qr, page->canvas, centre, card.width, INK);
    else
        invitation_draw_no_signal(page, (vec2s){{centre.x, centre.y + 0.2f * card.width}},
                                  0.42f * card.width);
}

static void draw_large(Page *page, vec2s top_left, float width, Placard placard,
                       const char *const lines[2]) {
    Rect card = {top_left.x, top_left.y, width, PLACARDS_SHAPE * width};
    draw(page, card, SIZES.heading * width, placard);
    for (int i = 0; i < 2; i++)
        widgets_text(
            page, card.x + width / 2, card.y + card.height - (1.7f - i) * SIZES.foot_line * width,
            (TextStyle){0.076f * width, i ? TOMATO : INK, ALIGN_CENTRE, 0.88f * width}, lines[i]);
}

void placards_draw_wifi(Page *page, vec2s top_left, float width) {
    draw_large(page, top_left, width, wifi_placard(page),
               (const char *[]){page->marquee->wifi_name, "No internet? Stay connected"});
}

void placards_draw_game(Page *page, vec2s top_left, float width) {
    const Invitation *invitation = page->invitation;
    draw_large(page, top_left, width, game_placard(page),
               invitation->addresses.offline
                   ? (const char *[]){"Phones can play again", "when it is back"}
                   : (const char *[]){invitation->address, invitation->code});
}

float placards_draw_aside(Page *page) {
    float zoom = placards_zoom(page), band = SIZES.small_heading * zoom;
    Rect card = {PLACARDS_MARGIN, SIZES.small_top * zoom, SIZES.small_width * zoom,
                 SIZES.small_width * zoom + band};
    if (placards_have_wifi(page))
        draw(page, card, band, wifi_placard(page));
    page->aside = PLACARDS_MARGIN + card.width;
    card.x = page->size.x - page->aside;
    draw(page, card, band, game_placard(page));
    return card.y + card.height;
}

void placards_draw_for_party(Page *page, bool is_result) {
    float band = SIZES.small_heading, width = SIZES.small_width, height = width + band;
    // Four panes have their badges just under the middle.
    Rect wifi = {PLACARDS_MARGIN / 2, page->size.y / 2 - height - PLACARDS_MARGIN, width, height},
         game = wifi;
    if (is_result)
        game.y = page->size.y / 2 + PLACARDS_MARGIN;
    else
        game.x = page->size.x - width - wifi.x;
    if (placards_have_wifi(page))
        draw(page, wifi, band, wifi_placard(page));
    draw(page, game, band, game_placard(page));
}
