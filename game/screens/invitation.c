#include "screens/invitation.h"

#include "house/wifi_code.h"
#include "screens/advice.h"

#include <string.h>

enum { MOST_OTHER_ADDRESSES = 3 };

static const float QR_SIDE = 340, QR_MIDDLE_Y = 232, HELP_ROW = 28, HELP_MARGIN = 24,
                   HELP_TEXT = 20;

void invitation_destroy(Invitation *invitation) {
    qr_destroy(&invitation->join);
    qr_destroy(&invitation->wifi);
}

void invitation_follow_wifi(Invitation *invitation, const char *name, const char *password) {
    WifiCode code = wifi_code(name, password);
    qr_set(&invitation->wifi, code.text);
}

void invitation_follow(Invitation *invitation, Host *host) {
    invitation->arrival = host_last_arrival(host);
    invitation->addresses = *host_addresses(host);
    const char *url = host_join_url(host);
    if (!qr_set(&invitation->join, url))
        return;
    const char *address = strstr(url, "//") + 2;
    snprintf(invitation->address, sizeof invitation->address, "%.*s", (int)strcspn(address, "/"),
             address);
    snprintf(invitation->code, sizeof invitation->code, "code  %s", host_code(host));
}

static Advice advice_now(const Page *page) {
    return advice_for(page->invitation->arrival, &page->invitation->addresses,
                      page->session->phase_s);
}

static void draw_line(Page *page, Rect card, float y, float size, Color color, const char *text) {
    widgets_text(page, card.x + card.width / 2, card.y + y,
                 (TextStyle){size, color, ALIGN_CENTRE, card.width - 56}, SAY(page, text));
}

// A Wi-Fi sign, gone pale.
void invitation_draw_no_signal(Page *page, vec2s foot, float height) {
    float unit = height / 150;
    for (int band = 3; band >= 0; band--) {
        int dots = 1 + band * 2;
        for (int dot = 0; dot < dots; dot++) {
            vec2s out = glms_vec2_rotate((vec2s){{0, -50 * unit * band}},
                                         band ? 0.75f * (dot - band) / band : 0);
            canvas_disc(page->canvas, glms_vec2_add(foot, out), unit * (band ? 14 : 18),
                        band ? SAND : TOMATO);
        }
    }
}

static void draw_no_network(Page *page, Rect card) {
    invitation_draw_no_signal(page, (vec2s){{card.x + card.width / 2, card.y + 290}}, 150);
    draw_line(page, card, 52, 36, INK, "No network");
    draw_line(page, card, 376, 24, INK, "To play with a phone, put");
    draw_line(page, card, 408, 24, INK, "this computer on Wi-Fi.");
    draw_line(page, card, 474, 21, SOFT_INK, "The QR code will appear here.");
}

void invitation_draw(Page *page, vec2s top_left) {
    const Invitation *invitation = page->invitation;
    Rect card = {top_left.x, top_left.y, INVITATION_SIZE.x, INVITATION_SIZE.y};
    widgets_card(page, card, 32);
    if (invitation->addresses.offline) {
        draw_no_network(page, card);
        return;
    }
    draw_line(page, card, 42, 36, INK, "Scan to play");
    qr_draw(&invitation->join, page->canvas,
            (vec2s){{card.x + card.width / 2, card.y + QR_MIDDLE_Y}}, QR_SIDE, INK);
    draw_line(page, card, 410, 27, INK, invitation->address);
    draw_line(page, card, 445, 27, TOMATO, invitation->code);

    const Color fills[] = {[MOOD_WAITING] = SAND, [MOOD_GOOD] = DEEP_LEAF, [MOOD_SNAG] = SUN};
    Advice advice = advice_now(page);
    canvas_panel(page->canvas, (Rect){card.x + 16, card.y + 474, card.width - 32, 42}, 21,
                 fills[advice.mood]);
    draw_line(page, card, 495, 22, advice.mood == MOOD_GOOD ? PAPER : INK, advice.status);
}

typedef struct {
    struct {
        char text[96];
        bool heading;
        Color color;
    } items[2 + ADVICE_MOST_TIPS + MOST_OTHER_ADDRESSES];
    int count;
} HelpRows;

static void add_row(HelpRows *rows, bool heading, Color color, const char *text) {
    rows->items[rows->count].color = color;
    rows->items[rows->count].heading = heading;
    snprintf(rows->items[rows->count++].text, sizeof rows->items[0].text, "%s", text);
}

static void add_other_addresses(HelpRows *rows, const Invitation *invitation) {
    const Addresses *addresses = &invitation->addresses;
    for (int i = 1, added = 0; i < addresses->count && added < MOST_OTHER_ADDRESSES; i++) {
        const Address *other = &addresses->items[i];
        if (address_is_loopback(other->number))
            continue;
        if (added++ == 0)
            add_row(rows, true, DEEP_LEAF, "This computer is also at");
        char text[sizeof rows->items[0].text];
        snprintf(text, sizeof text, "%s%.6s   %s", other->text, strchr(invitation->address, ':'),
                 other->interface);
        add_row(rows, false, other->reachable ? INK : SOFT_INK, text);
    }
}

void invitation_draw_help(Page *page, vec2s bottom_left, float width) {
    HelpRows rows = {0};
    Advice advice = advice_now(page);
    for (int i = 0; i < ADVICE_MOST_TIPS && advice.tips[i]; i++)
        add_row(&rows, i == 0, i == 0 ? DEEP_LEAF : INK, advice.tips[i]);
    add_other_addresses(&rows, page->invitation);
    if (!rows.count)
        return;
    float widest = 0, height = rows.count * HELP_ROW + HELP_MARGIN;
    for (int i = 0; i < rows.count; i++) {
        widest = fmaxf(widest,
                       canvas_text_width(page->canvas, HELP_TEXT, SAY(page, rows.items[i].text)));
        height += i && rows.items[i].heading ? HELP_ROW / 3 : 0;
    }
    widest = fminf(widest, width - 2 * HELP_MARGIN);
    Rect card = {bottom_left.x, bottom_left.y - height, widest + 2 * HELP_MARGIN, height};
    widgets_card(page, card, 26);
    float y = card.y + HELP_MARGIN / 2 - HELP_ROW / 2;
    for (int i = 0; i < rows.count; i++) {
        y += HELP_ROW + (i && rows.items[i].heading ? HELP_ROW / 3 : 0);
        widgets_text(page, card.x + HELP_MARGIN, y,
                     (TextStyle){HELP_TEXT, rows.items[i].color, ALIGN_LEFT, widest},
                     SAY(page, rows.items[i].text));
    }
}
