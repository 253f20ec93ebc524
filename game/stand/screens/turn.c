// A round at a stand: the usual HUD, whose turn it is and whose is next, and why it has stopped.
#include "play/tips.h"
#include "stand/screens/name_lists.h"
#include "stand/screens/qr_cards.h"
#include "stand/screens/stand_view.h"
#include "view/ui/join_card.h"
#include "view/ui/pages.h"

static const struct {
    float names_left, names_right; // what the HUD takes at the top
    float dial_foot;
    float hold_top, hold_width, hold_height;
} SIZES = {.names_left = 380,
           .names_right = 230,
           .dial_foot = 168,
           .hold_top = 156,
           .hold_width = 600,
           .hold_height = 160};

static void draw_names(Page *page) {
    float widest = page->size.x - SIZES.names_left - SIZES.names_right;
    float x = fmaxf(page->size.x / 2, SIZES.names_left + fminf(widest, 520) / 2);
    widest = fminf(widest, 2 * (x - SIZES.names_left));
    name_lists_draw_name(page, (vec2s){{x, QR_CARDS_MARGIN + 30}},
                         (TextStyle){36, DEEP_LEAF, ALIGN_CENTRE, widest}, SAY(page, "Rolling"),
                         stand_view_of(page)->name.text);
    name_lists_draw_next(page, (vec2s){{x, QR_CARDS_MARGIN + 94}}, 26, widest);
}

static void draw_wait(Page *page, float y) {
    if (stand_view_of(page)->waiting == 0 || page->join_card->addresses.offline)
        return;
    ShortText wait;
    snprintf(wait.text, sizeof wait.text, SAY(page, "%.0f min wait"),
             ceil(stand_view_of(page)->wait_s / 60));
    widgets_pill(page, page->size.x - (page->aside + QR_CARDS_MARGIN) / 2,
                 y + 30 * qr_cards_zoom(page), 22 * qr_cards_zoom(page), INK, wait.text);
}

// So that whoever pressed a button knows the name that they will be called by.
static void draw_keyboard_card(Page *page, float y) {
    const StandView *stand_view = stand_view_of(page);
    bool has_place = stand_view->keyboard_name.text[0];
    float zoom = qr_cards_zoom(page);
    Rect card = {QR_CARDS_MARGIN, y + 10, page->aside - QR_CARDS_MARGIN, 62 * zoom};
    float middle = card.x + card.width / 2, widest = card.width - 24;
    widgets_card(page, card, 18 * zoom);
    widgets_text(page, middle, card.y + 17 * zoom,
                 (TextStyle){18 * zoom, SOFT_INK, ALIGN_CENTRE, widest},
                 has_place ? SAY(page, "In line here as") : SAY(page, "No phone?"));
    widgets_text(page, middle, card.y + 42 * zoom,
                 (TextStyle){24 * zoom, INK, ALIGN_CENTRE, widest},
                 has_place ? stand_view->keyboard_name.text : SAY(page, "Press Enter or A"));
}

void turn_draw_hold(Page *page, float top) {
    static const char *const WORDS[][2] = {
        [HOLD_NONE] = {"Still there?", "Roll the ball to go on"},
        [HOLD_DROPPED] = {"Phone lost", "Unlock it to go on"},
        [HOLD_SETTING_UP] = {"One moment", "Choosing controls…"},
        [HOLD_PAUSED] = {"Paused", "Press to go on"},
    };
    const StandView *stand_view = stand_view_of(page);
    Rect card = {(page->size.x - SIZES.hold_width) / 2, top, SIZES.hold_width, SIZES.hold_height};
    widgets_coloured_card(page, card, 44, SUN);
    float inset = stand_view->seconds_left > 0 ? card.height : 30, room = card.width - inset - 30;
    if (stand_view->seconds_left > 0)
        widgets_timer(page, (vec2s){{card.x + card.height / 2 + 4, card.y + card.height / 2}},
                      0.38f * card.height, stand_view->seconds_left);
    for (int i = 0; i < 2; i++)
        widgets_text(page, card.x + inset + room / 2, card.y + (i ? 0.73f : 0.34f) * card.height,
                     (TextStyle){i ? 38 : 68, INK, ALIGN_CENTRE, room},
                     SAY(page, WORDS[stand_view->hold][i]));
}

void turn_draw(Page *page) {
    const Session *session = page->session;
    float codes_foot = qr_cards_draw_aside(page);
    bool held = stand_view_of(page)->hold != HOLD_NONE || stand_view_of(page)->seconds_left > 0;
    bool playing = !held && session->phase == PHASE_PLAYING;
    if (playing)
        hud_draw(page);
    else if (!held && session->phase == PHASE_COUNTDOWN)
        hud_draw_countdown(page);
    else
        hud_draw_status(page);
    if (held)
        turn_draw_hold(page, widgets_is_upright(page->size) ? codes_foot + 110 : SIZES.hold_top);
    draw_names(page);
    // These give way to the first seconds' lessons, which stand in the same places.
    Tips tips = playing ? tips_of(session, 0) : (Tips){0};
    if (!tips.teaches_look)
        draw_wait(page, codes_foot);
    if (!tips.teaches_roll && !stand_view_of(page)->at_keyboard)
        draw_keyboard_card(page, qr_cards_have_wifi(page) ? codes_foot : SIZES.dial_foot);
}
