#include "stand/screens/stand_view.h"

#include "play/places.h"
#include "stand/screens/name_lists.h"
#include "stand/screens/qr_cards.h"
#include "stand/settings/wifi_code.h"
#include "view/ui/pages.h"

// A stand is at its busiest during a party, so its codes stay up.
static void draw_party(Page *page) {
    const StandView *view = stand_view_of(page);
    if (page->session->phase == PHASE_RESULT) {
        party_draw_standings(page);
        name_lists_draw_next(page, (vec2s){{page->size.x / 2, page->size.y - 50}}, 30,
                             page->size.x - 60);
        qr_cards_draw_for_party(page, true); // over the confetti, which would spoil a scan
        return;
    }
    party_draw_round(page);
    qr_cards_draw_for_party(page, false);
    canvas_flush(page->canvas);
    if (view->hold != HOLD_NONE || view->seconds_left > 0)
        turn_draw_hold(page, page->size.y / 2 - 80);
    else
        party_draw_start(page);
}

static void draw(Page *page) {
    static void (*const PAGES[])(Page *) = {[QUEUE_ATTRACT] = attract_draw,
                                            [QUEUE_CALL] = call_draw,
                                            [QUEUE_ROUND] = turn_draw,
                                            [QUEUE_RESULT] = stand_result_draw};
    QueuePhase phase = stand_view_of(page)->phase;
    (places_are_shared(page->session) && phase >= QUEUE_ROUND ? draw_party : PAGES[phase])(page);
}

static void draw_on_top(Page *page) {
    cheers_draw(page);
    notices_draw(page);
}

void stand_view_show(StandView *view, Screens *screens) {
    qr_set(&view->wifi_code, wifi_code(view->wifi_name, view->wifi_password).text);
    view->set = (ScreenSet){.draw = draw,
                            .draw_on_top = draw_on_top,
                            .state = view,
                            .shows_join_code = true,
                            .tells_of_phones = true,
                            .keeps_top_clear = true,
                            .news_height = 68,
                            .news_foot = 12,
                            .lesson_share_down = 0.575f,
                            .upright_badge_share_down = 0.4f,
                            .result_pitch_rad = 0.62f, // over any furniture
                            .upright_dip_rad = view->phase == QUEUE_ATTRACT ? 0.11f : 0,
                            .centres_result = true,
                            .cheers_every_result = true};
    screens_use(screens, &view->set);
}

void stand_view_destroy(StandView *view) {
    qr_destroy(&view->wifi_code);
}
