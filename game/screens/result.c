#include "screens/pages.h"
#include "sim/round.h"

enum { CONFETTI = 90, TROPHIES = 4 };

void result_draw_confetti(Page *page) {
    Random random = {1};
    for (int i = 0; i < CONFETTI; i++) {
        float x = random_between(&random, 0, page->size.x),
              speed = random_between(&random, 110, 240);
        float fallen =
            speed * (float)page->session->phase_s - random_between(&random, 0, page->size.y);
        float turn = page->time_s * random_between(&random, 2, 5) + i;
        if (fallen < 0)
            continue;
        vec2s centre = {{x + 18 * sinf(turn / 2), fmodf(fallen, page->size.y + 40) - 20}},
              corners[4];
        for (int corner = 0; corner < 4; corner++) {
            vec2s out = {
                {corner % 3 ? 9 : -9, (corner < 2 ? -1 : 1) * (1 + 5 * fabsf(cosf(turn)))}};
            corners[corner] = glms_vec2_add(centre, glms_vec2_rotate(out, turn / 3));
        }
        canvas_polygon(page->canvas, corners, 4, widgets_toy_color(i));
    }
}

void result_draw_trophies(Page *page, Rect shelf) {
    const Sim *sim = page->sim;
    Trophy trophies[TROPHIES];
    int found = round_trophies(sim, page->ball, trophies, TROPHIES);
    float side = shelf.width / TROPHIES;
    for (int i = 0; i < found; i++) {
        float x = shelf.x + (shelf.width - found * side) / 2 + i * side;
        Label count;
        snprintf(count.text, sizeof count.text, "× %d", trophies[i].count);
        widgets_portrait(page, (Rect){x, shelf.y, side, side}, trophies[i].kind,
                         kind_tint(&sim->level->kinds.items[trophies[i].kind], 0));
        widgets_text(page, x + side / 2, shelf.y + 1.14f * side,
                     (TextStyle){fmaxf(0.225f * side, 22), INK, ALIGN_CENTRE, 0}, count.text);
    }
}

void result_draw(Page *page) {
    static const char *const HEADLINES[] = {[OUTCOME_PLAYING] = "The end",
                                            [OUTCOME_WON] = "All rolled up!",
                                            [OUTCOME_TIMEOUT] = "Time's up!"};
    const Sim *sim = page->sim;
    const Ball *ball = page->ball;
    if (sim->outcome == OUTCOME_WON && !session_reduces_motion(page->session))
        result_draw_confetti(page);
    Rect card = {0, (page->size.y - 620) / 2, 440, 620};
    card.x = page->size.x - (card.width + 44) * widgets_pop((float)page->session->phase_s / 2);
    float middle = card.x + card.width / 2, widest = card.width - 48;
    widgets_card(page, card, 36);
    widgets_text(page, middle, card.y + 58, (TextStyle){48, INK, ALIGN_CENTRE, widest},
                 sim->outcome == OUTCOME_PLAYING && page->session->runner.plan.bot
                     ? "The bot gave up"
                     : SAY(page, sim->finisher ? "Finished!" : HEADLINES[sim->outcome]));
    widgets_text(
        page, middle, card.y + 144, (TextStyle){88, LEAF, ALIGN_CENTRE, widest},
        (sim->finisher ? phrases_clock(round_seconds(sim)) : phrases_length(ball->diameter_m))
            .text);
    char summary[128];
    snprintf(summary, sizeof summary,
             SAY(page, ball->picked_count == 1 ? "%d thing in %s" : "%d things in %s"),
             ball->picked_count, phrases_clock(round_seconds(sim)).text);
    if (page->session->home && page->session->home->is_new_best)
        widgets_pill(page, middle, card.y - 6, 26, PINK, SAY(page, "A new best!"));
    widgets_text(page, middle, card.y + 220, (TextStyle){30, INK, ALIGN_CENTRE, widest}, summary);
    result_draw_trophies(page, (Rect){card.x + 24, card.y + 262, widest, 0});
    widgets_menu(page, (Rect){card.x + 50, card.y + 424, card.width - 100, 52});
}
