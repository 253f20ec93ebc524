#include "view/ui/join_card.h"

#include "platform/interfaces.h"

#include <math.h>
#include <string.h>

static const struct {
    double tips_after_s; // with no phone
    double quiet_s;      // a phone that has joined speaks more often than this
    double forgotten_s;

} TUNING = {.tips_after_s = 20, .quiet_s = 5, .forgotten_s = 60};

static const Advice STAGES[] = {
    [ARRIVAL_NONE] = {MOOD_WAITING, "Use a phone on the same Wi-Fi", {0}},
    [ARRIVAL_OPENED_PAGE] = {MOOD_GOOD, "A phone opened the page", {0}},
    [ARRIVAL_AT_WARNING] = {MOOD_SNAG,
                            "A phone is at the warning",
                            {"The warning is expected", "Chrome: Advanced, Proceed",
                             "Safari: Show Details, then", "visit this website"}},
    [ARRIVAL_WRONG_CODE] = {MOOD_SNAG, "Wrong code: scan again", {0}},
    [ARRIVAL_GAME_FULL] = {MOOD_SNAG, "The game is full", {0}},
    [ARRIVAL_WRONG_VERSION] = {MOOD_SNAG, "That remote needs updating", {0}},
    [ARRIVAL_JOINED] = {MOOD_GOOD, "A phone has joined!", {0}},
    [ARRIVAL_PLAYING] = {MOOD_GOOD, "A phone is playing", {0}},
    [ARRIVAL_LEFT] = {MOOD_WAITING, "The phone has left", {0}},
};
static const Advice GONE_QUIET = {MOOD_SNAG, "The phone has gone quiet", {0}};
static const Advice NOBODY_CAME = {MOOD_WAITING,
                                   "Use a phone on the same Wi-Fi",
                                   {"Page won't open?", "Join this computer's Wi-Fi.",
                                    "Turn mobile data off.", "On guest Wi-Fi? Try a hotspot.",
                                    "Or run  korokoro --doctor"}};
static const Advice LOOPBACK_ONLY = {
    MOOD_SNAG,
    "For this computer only",
    {"No phone can reach this", "Start without --bind", "to let one in."}};

Advice advice_for(Arrival arrival, const Addresses *addresses, double shown_s) {
    if (addresses->offline)
        return STAGES[ARRIVAL_NONE];
    bool seated = arrival.stage == ARRIVAL_JOINED || arrival.stage == ARRIVAL_PLAYING;
    if (arrival.stage != ARRIVAL_NONE && arrival.silent_s < TUNING.forgotten_s)
        return seated && arrival.silent_s > TUNING.quiet_s ? GONE_QUIET : STAGES[arrival.stage];
    if (shown_s < TUNING.tips_after_s)
        return STAGES[ARRIVAL_NONE];
    return ip_is_loopback(addresses->items[0].number) ? LOOPBACK_ONLY : NOBODY_CAME;
}

enum { MOST_OTHER_ADDRESSES = 3 };

static const float QR_SIDE = 340, QR_MIDDLE_Y = 232, HELP_ROW = 28, HELP_MARGIN = 24,
                   HELP_TEXT = 20;

void join_card_destroy(JoinCard *join_card) {
    qr_destroy(&join_card->join);
}

void join_card_follow(JoinCard *join_card, Server *server) {
    join_card->arrival = server_last_arrival(server);
    join_card->addresses = *server_addresses(server);
    const char *url = server_join_url(server);
    if (!qr_set(&join_card->join, url))
        return;
    const char *address = strstr(url, "//") + 2;
    snprintf(join_card->address, sizeof join_card->address, "%.*s", (int)strcspn(address, "/"),
             address);
    snprintf(join_card->code, sizeof join_card->code, "%s", server_code(server));
}

static Advice advice_now(const Page *page) {
    return advice_for(page->join_card->arrival, &page->join_card->addresses,
                      page->session->phase_s);
}

static void draw_line(Page *page, Rect card, float y, float size, Color color, const char *text) {
    widgets_text(page, card.x + card.width / 2, card.y + y,
                 (TextStyle){size, color, ALIGN_CENTRE, card.width - 56}, SAY(page, text));
}

// A Wi-Fi sign, gone pale.
void join_card_draw_no_signal(Page *page, vec2s foot, float height) {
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
    join_card_draw_no_signal(page, (vec2s){{card.x + card.width / 2, card.y + 290}}, 150);
    draw_line(page, card, 52, 36, INK, "No network");
    draw_line(page, card, 376, 24, INK, "To play with a phone, put");
    draw_line(page, card, 408, 24, INK, "this computer on Wi-Fi.");
    draw_line(page, card, 474, 21, SOFT_INK, "The QR code will appear here.");
}

void join_card_draw(Page *page, vec2s top_left) {
    const JoinCard *join_card = page->join_card;
    Rect card = {top_left.x, top_left.y, JOIN_CARD_SIZE.x, JOIN_CARD_SIZE.y};
    widgets_card(page, card, 32);
    if (join_card->addresses.offline) {
        draw_no_network(page, card);
        return;
    }
    draw_line(page, card, 42, 36, INK, "Scan to play");
    qr_draw(&join_card->join, page->canvas,
            (vec2s){{card.x + card.width / 2, card.y + QR_MIDDLE_Y}}, QR_SIDE, INK);
    draw_line(page, card, 410, 27, INK, join_card->address);
    draw_line(page, card, 445, 27, TOMATO, join_card_code_line(page).text);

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

static void add_other_addresses(HelpRows *rows, const JoinCard *join_card) {
    const Addresses *addresses = &join_card->addresses;
    for (int i = 1, added = 0; i < addresses->count && added < MOST_OTHER_ADDRESSES; i++) {
        const Address *other = &addresses->items[i];
        if (ip_is_loopback(other->number))
            continue;
        if (added++ == 0)
            add_row(rows, true, DEEP_LEAF, "This computer is also at");
        char text[sizeof rows->items[0].text];
        snprintf(text, sizeof text, "%s%.6s   %s", other->text, strchr(join_card->address, ':'),
                 other->interface);
        add_row(rows, false, other->reachable ? INK : SOFT_INK, text);
    }
}

void join_card_draw_help(Page *page, vec2s bottom_left, float width) {
    HelpRows rows = {0};
    Advice advice = advice_now(page);
    for (int i = 0; i < ADVICE_MOST_TIPS && advice.tips[i]; i++)
        add_row(&rows, i == 0, i == 0 ? DEEP_LEAF : INK, advice.tips[i]);
    add_other_addresses(&rows, page->join_card);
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

CodeLine join_card_code_line(const Page *page) {
    CodeLine line;
    snprintf(line.text, sizeof line.text, SAY(page, "code  %s"), page->join_card->code);
    return line;
}
